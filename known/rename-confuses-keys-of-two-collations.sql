-- RENAME COLUMN works on any table (lang_altertable.html). It reads the definition again without
-- the collations, and so takes two keys for one that has two conflict actions.
-- min-version: 3.34.0
CREATE TABLE t(a, b COLLATE NOCASE UNIQUE ON CONFLICT ABORT, UNIQUE(b COLLATE BINARY) ON CONFLICT ROLLBACK);
ALTER TABLE t RENAME COLUMN a TO c;
-- expect: 'c'
SELECT name FROM pragma_table_info('t') WHERE cid = 0;
