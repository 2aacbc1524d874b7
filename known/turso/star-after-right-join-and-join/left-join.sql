-- A form of star-after-right-join-and-join.sql.
-- engine: turso
CREATE TABLE t0(a);
CREATE TABLE t2(a UNIQUE);
INSERT INTO t2 VALUES (1);
-- expect: NULL, 1, NULL
SELECT * FROM t0 RIGHT JOIN t2 LEFT JOIN t0 AS s3;
