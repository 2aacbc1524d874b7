-- A WITHOUT ROWID key ignores its own COLLATE.
-- engine: turso
CREATE TABLE t1(a, PRIMARY KEY(a COLLATE NOCASE)) WITHOUT ROWID;
-- expect-error: UNIQUE constraint failed: t1.a
INSERT INTO t1 VALUES ('A'), ('a');
