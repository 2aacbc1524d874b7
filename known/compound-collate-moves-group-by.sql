-- GROUP BY belongs to its own arm of a compound (lang_select.html). With COLLATE in the ORDER BY,
-- the last arm's is applied to the whole result instead.
-- min-version: 3.28.0
-- expect: 0
-- expect: 1
SELECT 1 UNION SELECT 0 GROUP BY 1 + 1 ORDER BY 1 COLLATE BINARY;
