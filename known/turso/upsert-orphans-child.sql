-- An upsert changes a parent's rowid, and leaves its child an orphan.
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY);
INSERT INTO t0 DEFAULT VALUES;
CREATE TABLE t1(a INTEGER PRIMARY KEY, FOREIGN KEY(a) REFERENCES t0);
PRAGMA foreign_keys = 1;
INSERT INTO t1 DEFAULT VALUES;
-- expect-error: FOREIGN KEY constraint failed
INSERT INTO t0 VALUES (1) ON CONFLICT DO UPDATE SET a = 0;
