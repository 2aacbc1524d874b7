-- about: a reader goes on to write although another connection has committed since it began
-- function: sqlite3WalBeginWriteTransaction
-- find: rc = SQLITE_BUSY_SNAPSHOT;
-- replace: rc = SQLITE_OK;
-- seen-by: error, locks
.open data.db
PRAGMA journal_mode = wal;
CREATE TABLE t(a);
BEGIN;
SELECT a FROM t;
.connection 1
.open data.db
INSERT INTO t VALUES (1);
.connection 0
INSERT INTO t VALUES (2);
