-- about: groups are finished per partition when GROUP BY has only the first column of the partition key
-- file: src/backend/optimizer/plan/planner.c
-- find: partnatts = input_rel->part_scheme->partnatts;
-- replace: partnatts = 1;
-- engine: postgres
CREATE TABLE t(a int, b int) PARTITION BY RANGE (a, b);
CREATE TABLE p PARTITION OF t FOR VALUES FROM (0, 0) TO (1, 5);
CREATE TABLE q PARTITION OF t FOR VALUES FROM (1, 5) TO (9, 0);
INSERT INTO t VALUES (1, 1), (1, 7);
SET enable_partitionwise_aggregate = on;
-- expect: 2
SELECT max(n) FROM (SELECT a, count(*) AS n FROM t GROUP BY a) s;
