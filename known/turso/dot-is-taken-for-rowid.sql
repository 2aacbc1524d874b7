-- The text '.' is accepted as a rowid.
-- engine: turso
CREATE TABLE t2(a INTEGER PRIMARY KEY, b);
INSERT INTO t2 VALUES (1, '.');
-- expect-error: datatype mismatch
UPDATE t2 SET a = b;
