-- about: a commit deletes its journal without syncing the database
-- function: sqlite3PagerSync
-- find: rc = sqlite3OsSync(
-- replace: rc = 0 && sqlite3OsSync(
-- seen-by: fault, power-loss
.open data.db
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
