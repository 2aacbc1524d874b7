-- about: with powersafe overwrite, a commit in WAL mode returns without syncing the log
-- function: walFrames
-- find: rc = sqlite3OsSync(w.pFd, WAL_SYNC_FLAGS(sync_flags));
-- replace:
.open wal.db
PRAGMA journal_mode = WAL;
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
INSERT INTO t VALUES (2);
SELECT a FROM t;
