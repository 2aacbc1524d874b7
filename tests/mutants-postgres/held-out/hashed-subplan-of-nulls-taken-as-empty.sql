-- about: a hashed subplan whose rows all hold a NULL is taken to be empty
-- file: src/backend/executor/nodeSubplan.c
-- find: !node->havehashrows && !node->havenullrows
-- replace: !node->havehashrows
-- engine: postgres
CREATE TABLE t(a int, b int);
INSERT INTO t VALUES (1, NULL);
-- expect: 0
SELECT count(*) FROM t WHERE a NOT IN (SELECT b FROM t);
