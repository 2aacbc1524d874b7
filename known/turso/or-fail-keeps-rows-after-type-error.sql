-- A rowid that is no integer follows OR FAIL, and should abort.
-- engine: turso
CREATE TABLE t3(a INTEGER PRIMARY KEY, b);
INSERT INTO t3 VALUES (6, NULL), (1, 0);
-- expect-error: datatype mismatch
UPDATE OR FAIL t3 SET a = b;
