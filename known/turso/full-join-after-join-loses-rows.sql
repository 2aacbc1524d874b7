-- A FULL JOIN after another join loses its unmatched right rows.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 DEFAULT VALUES;
-- expect: no rows
SELECT * FROM t0 AS s3, t0 AS t1 ON 0 FULL JOIN t0 ON 1 LIMIT 1 OFFSET 1;
