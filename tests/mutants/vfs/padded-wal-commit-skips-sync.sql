-- about: without powersafe overwrite, a commit in WAL mode pads the log but does not sync it
-- function: walWriteToLog
-- find: rc = sqlite3OsSync(p->pFd, WAL_SYNC_FLAGS(p->syncFlags));
-- replace:
.open file:wal.db?psow=0
PRAGMA journal_mode = WAL;
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
SELECT a FROM t;
