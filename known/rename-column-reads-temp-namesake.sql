-- RENAME COLUMN renames it in the table's indexes too (lang_altertable.html). It looks for their
-- table in TEMP first, and fails.
CREATE TABLE t(a);
CREATE INDEX i ON t(a);
INSERT INTO t VALUES (1);
CREATE TEMP TABLE t(z);
ALTER TABLE main.t RENAME COLUMN a TO b;
-- expect: 'b'
SELECT name FROM pragma_table_info('t', 'main');
