-- A form of values-view-loses-column-names.sql.
-- engine: turso
CREATE TABLE t2(a);
CREATE VIEW v0(a) AS VALUES (1);
-- expect: 1
SELECT * FROM v0 NATURAL LEFT JOIN t2;
