-- RENAME COLUMN changes the name wherever it stands (lang_altertable.html). It misses an INTEGER
-- PRIMARY KEY that UNIQUE names too, and then fails.
CREATE TABLE t(a INTEGER, b, UNIQUE(b, a), PRIMARY KEY(a));
ALTER TABLE t RENAME COLUMN a TO c;
CREATE TABLE u(a INTEGER PRIMARY KEY, UNIQUE(a)) WITHOUT ROWID;
ALTER TABLE u RENAME COLUMN a TO c;
-- expect: 'c'
SELECT name FROM pragma_table_info('t') WHERE pk;
