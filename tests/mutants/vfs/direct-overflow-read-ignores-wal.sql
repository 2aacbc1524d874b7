-- about: an overflow page is read from the database though the log has a newer one
-- function: sqlite3PagerDirectReadOk
-- find: if( iRead ) return 0;
-- replace:
.open big.db
PRAGMA journal_mode = WAL;
CREATE TABLE t(a);
INSERT INTO t VALUES (replace(hex(zeroblob(3000)), '0', 'x'));
SELECT a FROM t;
