-- A table's indexes follow its new name (lang_altertable.html). In an attached file, an index is read
-- against a TEMP table of the same name.
ATTACH '' AS aux;
CREATE TABLE aux.t(a);
CREATE INDEX aux.i ON t(a);
CREATE TEMP TABLE t(b);
ALTER TABLE aux.t RENAME TO u;
-- expect: 'u'
SELECT name FROM aux.sqlite_master WHERE type = 'table';
