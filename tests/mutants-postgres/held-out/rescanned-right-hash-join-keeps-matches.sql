-- about: a rescanned right hash join that reuses its table keeps the match flags of the last scan
-- file: src/backend/executor/nodeHashjoin.c
-- find: ExecHashTableResetMatchFlags(node->hj_HashTable);
-- replace: ;
-- engine: postgres
CREATE TABLE t(a int);
CREATE TABLE u(a int);
INSERT INTO t SELECT generate_series(1, 100);
INSERT INTO u VALUES (1), (2);
ANALYZE t, u;
SET enable_nestloop = off;
SET enable_mergejoin = off;
-- expect: 4
SELECT sum((SELECT count(*) FROM u LEFT JOIN t ON t.a = u.a AND t.a > v.x)) FROM (VALUES (0), (1)) v(x);
