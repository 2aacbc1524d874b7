-- A range of rowid in a self-join loses its rows after ANALYZE.
-- engine: turso
CREATE TABLE t1(a INTEGER PRIMARY KEY, b);
INSERT INTO t1 VALUES (1, 1), (3, 1), (0, 1);
ANALYZE;
-- expect: 1
-- expect: 1
-- expect: 1
SELECT 1 FROM t1 AS s1, t1 WHERE t1.rowid > s1.b AND t1.b;
