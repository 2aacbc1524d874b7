-- A RIGHT JOIN pads the recursive table with NULL on unmatched rows (lang_select.html), which
-- WHERE then rejects. The current row shows through instead, unless the join is simplified first.
-- min-version: 3.39.0
-- expect: 1
WITH w AS (SELECT 1 AS a UNION ALL SELECT 0 FROM w RIGHT JOIN (SELECT 1) ON 0 WHERE a)
SELECT * FROM w;
-- expect: 1
WITH w AS (SELECT 1 AS a UNION ALL SELECT 0 FROM w RIGHT JOIN (SELECT 1) ON 0 WHERE a IS 1)
SELECT * FROM w;
-- expect: (1), (NULL)
WITH w AS (SELECT 1 AS a UNION SELECT a FROM w RIGHT JOIN (SELECT 1) ON 0) SELECT * FROM w;
