-- Newer releases refuse the name, and older ones take it.
-- excused-as: nothing
-- min-version: 3.54.1
CREATE TABLE t(a);
-- expect-error: rowid alias
ALTER TABLE t RENAME COLUMN a TO rowid;
SELECT count(*) FROM t;
