-- A key's COLLATE decides which rows are duplicates (lang_createtable.html). It is dropped when the
-- key is the one INTEGER column of a WITHOUT ROWID table, though that column can hold text.
-- min-version: 3.28.0
CREATE TABLE t(a INTEGER, PRIMARY KEY(a COLLATE NOCASE)) WITHOUT ROWID;
INSERT OR IGNORE INTO t VALUES ('a'), ('A');
-- expect: 'a'
SELECT a FROM t;
