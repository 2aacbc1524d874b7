-- Only a constant integer in ORDER BY is a column number (lang_select.html). 1 NOTNULL is an
-- expression, but the parser folds it to 1, and it then sorts by the first column.
-- min-version: 3.52.0
CREATE TABLE t(b);
INSERT INTO t VALUES (1), (0);
-- expect: 1, 0
SELECT b FROM t ORDER BY 1 NOTNULL, 1 DESC;
-- expect: 1
SELECT 1 GROUP BY 1 IS NULL;
-- expect: 1
SELECT 1 ORDER BY 1 IS NULL;
