-- about: an upper limit on a decreasing window function becomes a run condition
-- file: src/backend/optimizer/path/allpaths.c
-- find: (!wfunc_left && (res->monotonic & MONOTONICFUNC_DECREASING))
-- replace: (res->monotonic & MONOTONICFUNC_DECREASING)
-- engine: postgres
CREATE TABLE t(a int);
INSERT INTO t VALUES (1), (2), (3);
-- expect: 2
SELECT count(*) FROM (SELECT count(*) OVER (ORDER BY a ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS n FROM t) s WHERE n < 3;
