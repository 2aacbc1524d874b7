-- SQLite 3.28.0: SIGSEGV in sqlite3VdbeCursorMoveto, called by sqlite3VdbeExec
-- An assertion shows only with -DSQLITE_DEBUG, and a sanitizer's report only under it.
CREATE TABLE t0(b);
INSERT INTO t0 DEFAULT VALUES;
WITH w3 AS (SELECT * FROM t0) SELECT * FROM w3 WHERE EXISTS (SELECT count(*) OVER (PARTITION BY b));
SELECT 1;
