-- about: a filter is pushed below a window that is not partitioned by its column
-- file: src/backend/optimizer/path/allpaths.c
-- find: !targetIsInAllPartitionLists(tle, subquery)
-- replace: false
-- engine: postgres
CREATE TABLE t(a int);
INSERT INTO t VALUES (1), (2);
-- expect: 2
SELECT n FROM (SELECT a, count(*) OVER () AS n FROM t) s WHERE a = 1;
