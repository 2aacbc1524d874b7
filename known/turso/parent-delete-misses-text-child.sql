-- Deleting a parent misses a child that holds its key as text.
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY);
PRAGMA foreign_keys = 1;
INSERT INTO t0 DEFAULT VALUES;
CREATE TABLE t3(b TEXT, FOREIGN KEY(b) REFERENCES t0);
INSERT INTO t3 VALUES (1);
-- expect-error: FOREIGN KEY constraint failed
DELETE FROM t0;
