-- A subquery in RETURNING keeps its first value after an upsert.
-- engine: turso
CREATE TABLE t1(a UNIQUE);
-- expect: 1
-- expect: NULL
INSERT INTO t1 VALUES (1), (1) ON CONFLICT DO UPDATE SET a = 0 RETURNING (SELECT 1 WHERE a);
