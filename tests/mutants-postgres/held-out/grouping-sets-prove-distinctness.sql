-- about: a subquery with grouping sets is taken to be distinct on its grouping columns, so a join to it is removed
-- file: src/backend/optimizer/plan/analyzejoins.c
-- find: query->groupClause && !query->groupingSets
-- replace: query->groupClause
-- engine: postgres
CREATE TABLE t(a int);
INSERT INTO t VALUES (1);
-- expect: 2
SELECT count(*) FROM t LEFT JOIN (SELECT a FROM t GROUP BY a, ROLLUP (a)) s ON s.a = t.a;
