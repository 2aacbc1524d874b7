-- about: a commit in WAL mode returns without syncing the log
-- function: walFrames
-- find: isCommit && WAL_SYNC_FLAGS(sync_flags)!=0
-- replace: 0
-- seen-by: fault, power-loss
.open data.db
PRAGMA journal_mode = wal;
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
