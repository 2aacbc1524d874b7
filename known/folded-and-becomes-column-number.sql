-- Only a constant integer in GROUP BY or ORDER BY is a column number (lang_select.html). The parser
-- folds 0 AND 1 to 0, which is then refused as out of range.
-- expect: 1
SELECT 1 GROUP BY 0 AND 1;
-- expect: 1
SELECT 1 ORDER BY 0 AND 1;
CREATE TABLE t(a);
DELETE FROM t WHERE (SELECT 1 GROUP BY 0 AND 1);
