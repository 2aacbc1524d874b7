-- Deleting a parent misses a child whose key is its rowid.
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY);
INSERT INTO t0 DEFAULT VALUES;
CREATE TABLE t1(a INTEGER REFERENCES t0 PRIMARY KEY);
PRAGMA foreign_keys = 1;
INSERT INTO t1 DEFAULT VALUES;
-- expect-error: FOREIGN KEY constraint failed
DELETE FROM t0;
