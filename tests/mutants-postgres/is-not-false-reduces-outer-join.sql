-- about: IS NOT FALSE is taken to reject NULL, so an outer join becomes an inner one
-- file: src/backend/optimizer/util/clauses.c
-- find: expr->booltesttype == IS_FALSE ||
-- replace: expr->booltesttype == IS_NOT_FALSE ||
-- engine: postgres
CREATE TABLE t(a int);
INSERT INTO t VALUES (1);
-- expect: 1
SELECT count(*) FROM t LEFT JOIN t u ON u.a = t.a + 1 WHERE (u.a > 0) IS NOT FALSE;
