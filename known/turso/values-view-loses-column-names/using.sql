-- A form of values-view-loses-column-names.sql.
-- engine: turso
CREATE TABLE t2(a);
CREATE VIEW v0(a, b, c) AS VALUES (1, 1, 1);
-- expect: no rows
SELECT * FROM t2, v0 USING (a);
