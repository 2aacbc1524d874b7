-- about: a writer goes on although another holds the log
-- function: sqlite3WalBeginWriteTransaction
-- find: rc = walLockExclusive(
-- replace: rc = 0 * walLockExclusive(
-- seen-by: error, locks
.open data.db
PRAGMA journal_mode = wal;
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
BEGIN;
INSERT INTO t VALUES (2);
.connection 1
.open data.db
INSERT INTO t VALUES (3);
