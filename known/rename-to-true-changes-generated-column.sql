-- RENAME COLUMN changes no value (lang_altertable.html). The new name captures the keyword.
-- min-version: 3.31.0
CREATE TABLE t(a, b AS (TRUE));
INSERT INTO t VALUES (7);
ALTER TABLE t RENAME COLUMN a TO "true";
-- expect: 1
SELECT b FROM t;
