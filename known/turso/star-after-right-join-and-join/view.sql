-- A form of star-after-right-join-and-join.sql.
-- engine: turso
CREATE TABLE t1(a);
CREATE INDEX i3 ON t1(1);
CREATE VIEW v0 AS SELECT 1;
-- expect: NULL, 1, 1
SELECT * FROM t1 RIGHT JOIN v0, v0 AS s7;
