-- A panic. A range of rowid in a self-join, after ANALYZE.
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY);
INSERT INTO t0 VALUES (1), (0), (2);
ANALYZE;
-- expect: 1
-- expect: 1
-- expect: 1
-- expect: 1
-- expect: 1
-- expect: 1
SELECT 1 FROM t0 AS t2, t0 WHERE t0.rowid >= t2.a;
