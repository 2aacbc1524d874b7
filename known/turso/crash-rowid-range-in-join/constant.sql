-- A form of crash-rowid-range-in-join.sql.
-- engine: turso
CREATE TABLE t1(a INTEGER PRIMARY KEY);
INSERT INTO t1 VALUES (0), (2), (7), (NULL), (1);
ANALYZE;
-- expect: 1
-- expect: 1
-- expect: 1
-- expect: 1
-- expect: 1
SELECT 1 FROM t1, t1 AS s5 WHERE s5.rowid < 1;
