-- A subquery that returns no rows is NULL (lang_expr.html). With DISTINCT and ORDER BY, a row value
-- keeps a field of the row that OFFSET skipped.
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (1);
-- expect: NULL
SELECT (1, 0) = (SELECT DISTINCT 1, 1 FROM t ORDER BY 1 LIMIT 1 OFFSET 1);
