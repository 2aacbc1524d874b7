-- With no rows, a bare column of an aggregate query is read from a row of NULLs
-- (lang_select.html). Once the subquery is flattened, its constant is returned instead.
-- min-version: 3.28.0
CREATE TABLE t(a);
-- expect: NULL, 0
SELECT one, count(*) FROM (SELECT 1 AS one FROM t);
-- expect: NULL, 0
SELECT one, count(*) FROM (SELECT a, 1 AS one FROM t) AS s RIGHT JOIN t WHERE s.a;
