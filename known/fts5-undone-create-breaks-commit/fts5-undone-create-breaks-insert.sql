-- ROLLBACK TO leaves the transaction open and usable (lang_savepoint.html). Once it has undone an
-- FTS5 table that was written to, a write that may have to be taken back fails.
CREATE TABLE t(a UNIQUE);
BEGIN;
SAVEPOINT p;
CREATE VIRTUAL TABLE f USING fts5(a);
INSERT INTO f DEFAULT VALUES;
ROLLBACK TO p;
INSERT INTO t SELECT 1;
-- expect: 1
SELECT a FROM t;
