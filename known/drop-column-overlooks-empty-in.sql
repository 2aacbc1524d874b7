-- A column that a constraint names cannot be dropped (lang_altertable.html). The parser has folded
-- the test away, so the schema is left with the name of a column that is gone.
-- min-version: 3.35.0
CREATE TABLE t(a, b, CHECK (b NOT IN ()));
-- expect-error: no such column
ALTER TABLE t DROP COLUMN b;
