-- A form of values-view-loses-column-names.sql.
-- engine: turso
CREATE TABLE t1(a);
CREATE VIEW v0(a, b) AS VALUES (1, 1);
DELETE FROM t1 WHERE (SELECT 1 FROM v0 WHERE b);
