-- RENAME COLUMN fails only for a schema that has an error (lang_altertable.html). It finds one in a
-- view that works, and that has other views in a parenthesised join.
CREATE TABLE t(a);
CREATE VIEW one AS SELECT 1 AS n;
CREATE VIEW v AS SELECT 1 FROM one AS x, (one AS y, one AS z) WHERE z.n;
ALTER TABLE t RENAME COLUMN a TO b;
-- expect: 'b'
SELECT name FROM pragma_table_info('t');
