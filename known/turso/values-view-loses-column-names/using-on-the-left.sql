-- A form of values-view-loses-column-names.sql.
-- engine: turso
CREATE TABLE t0(b);
CREATE VIEW v0(a, b) AS VALUES (1, 1);
-- expect: no rows
SELECT * FROM v0, t0 USING (b);
