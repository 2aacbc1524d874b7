-- about: <= prunes the list partition that holds that very value
-- file: src/backend/partitioning/partprune.c
-- find: is_equal && !inclusive)
-- replace: is_equal)
-- engine: postgres
CREATE TABLE t(a int) PARTITION BY LIST (a);
CREATE TABLE p PARTITION OF t FOR VALUES IN (1);
INSERT INTO t VALUES (1);
-- expect: 1
SELECT count(*) FROM t WHERE a <= 1;
