-- 1 || 2 and a || 2 are the same text when a is 1 (lang_expr.html). In a subquery under an
-- aggregate, the expression is read from an index and the comparison fails.
-- min-version: 3.41.1
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
CREATE INDEX i ON t(a || 2);
-- expect: 1
SELECT max(EXISTS (SELECT 1 WHERE 1 || 2 = a || 2)) FROM t GROUP BY a || 2, NULL;
