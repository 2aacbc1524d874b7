-- GROUP BY gives one row for each value (lang_select.html). One use of the CTE drops its ORDER BY,
-- and another relies on that order, so the value 1 makes two groups.
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (2);
-- expect: 1
-- expect: 2
WITH w AS (SELECT a FROM t UNION ALL SELECT 1 ORDER BY 1)
SELECT w.a FROM w, t WHERE t.a = 3 UNION ALL SELECT a FROM w GROUP BY a;
