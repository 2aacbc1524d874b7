-- A panic. The rowid of a LEFT JOIN's NULL row is read through an index.
-- engine: turso
CREATE TABLE t0(a, b, UNIQUE(b));
INSERT INTO t0 VALUES (1, 1);
-- expect: 1, 1, NULL, NULL
SELECT * FROM t0 LEFT JOIN t0 AS s0 ON 1 = s0.b AND 0 WHERE 1 IS NOT s0.rowid;
