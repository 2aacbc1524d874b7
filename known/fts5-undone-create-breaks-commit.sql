-- ROLLBACK TO leaves the transaction open and usable (lang_savepoint.html). Once it has undone an
-- FTS5 table that was written to, the next write or COMMIT fails with "SQL logic error".
CREATE TABLE t(a);
BEGIN;
INSERT INTO t VALUES (1);
SAVEPOINT p;
CREATE VIRTUAL TABLE f USING fts5(a);
INSERT INTO f DEFAULT VALUES;
ROLLBACK TO p;
COMMIT;
-- expect: 1
SELECT a FROM t;
