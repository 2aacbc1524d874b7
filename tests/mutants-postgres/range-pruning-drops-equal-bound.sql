-- about: <= prunes the partition that starts at that very value, if the key has further columns
-- file: src/backend/partitioning/partprune.c
-- find: maxoff = inclusive ? off + 1 : off
-- replace: maxoff = off
-- engine: postgres
CREATE TABLE t(a int, b int) PARTITION BY RANGE (a, b);
CREATE TABLE p PARTITION OF t FOR VALUES FROM (0, 0) TO (1, 0);
CREATE TABLE q PARTITION OF t FOR VALUES FROM (1, 0) TO (2, 0);
INSERT INTO t VALUES (1, 1);
-- expect: 1
SELECT count(*) FROM t WHERE a <= 1;
