-- GROUP BY and DISTINCT belong to their own arm of a compound (lang_select.html). With COLLATE in
-- the ORDER BY, the last arm's are applied to the whole result instead.
-- min-version: 3.28.0
-- expect: 0
-- expect: 1
SELECT 1 UNION SELECT 0 GROUP BY 1 + 1 ORDER BY 1 COLLATE BINARY;
-- expect: (1), (1)
SELECT 1 UNION SELECT 1 UNION ALL SELECT DISTINCT 1 ORDER BY 1 COLLATE NOCASE;
CREATE TABLE t(a);
-- expect: 1
SELECT 1 UNION SELECT 1 FROM t GROUP BY a ORDER BY 1 COLLATE NOCASE;
