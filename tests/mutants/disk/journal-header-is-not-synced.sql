-- about: the database is written before the journal's count of pages is synced
-- function: syncJournal
-- find: rc = sqlite3OsSync(
-- replace: rc = 0 && sqlite3OsSync(
-- nth: 2
-- seen-by: fault, power-loss
.open data.db
CREATE TABLE t(a UNIQUE);
INSERT INTO t VALUES (1), (zeroblob(9000));
UPDATE t SET a = a || 'x';
