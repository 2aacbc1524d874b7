-- The ON of a second LEFT JOIN reads the rowid of a padded row.
-- engine: turso
CREATE TABLE t0(a UNIQUE, b);
INSERT INTO t0 VALUES (1, 1);
CREATE TABLE t1(a);
INSERT INTO t1 VALUES (1), (0);
-- expect: 1, 1, 1, 1, 1
-- expect: 0, NULL, NULL, NULL, NULL
SELECT * FROM t1 LEFT JOIN t0 ON t0.a = t1.a LEFT JOIN t0 AS s3 ON t0.rowid;
