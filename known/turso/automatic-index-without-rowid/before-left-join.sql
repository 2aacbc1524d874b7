-- A form of automatic-index-without-rowid.sql.
-- engine: turso
CREATE TABLE t0(a PRIMARY KEY, b) WITHOUT ROWID;
INSERT INTO t0 VALUES (1, 1);
-- expect: 1, 1, 1, 1, 1, 1
SELECT * FROM t0, t0 AS s3 ON s3.b = 1 LEFT JOIN t0 AS t1 ON s3.a;
