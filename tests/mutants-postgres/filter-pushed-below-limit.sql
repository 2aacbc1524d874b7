-- about: a filter is pushed into a subquery that has a LIMIT
-- file: src/backend/optimizer/path/allpaths.c
-- find: || subquery->limitCount != NULL
-- replace:
-- engine: postgres
CREATE TABLE t(a int);
INSERT INTO t VALUES (1), (2);
-- expect: 0
SELECT count(*) FROM (SELECT a FROM t ORDER BY a LIMIT 1) s WHERE a = 2;
