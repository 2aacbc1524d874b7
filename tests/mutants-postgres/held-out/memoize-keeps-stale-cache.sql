-- about: Memoize keeps its cache when a parameter that is not part of its key changes
-- file: src/backend/executor/nodeMemoize.c
-- find: bms_nonempty_difference(outerPlan->chgParam, node->keyparamids)
-- replace: false
-- engine: postgres
CREATE TABLE t(a int);
CREATE TABLE u(a int PRIMARY KEY, b int);
INSERT INTO t SELECT g % 2 + 1 FROM generate_series(1, 100) g;
INSERT INTO u SELECT g, g FROM generate_series(1, 1000) g;
ANALYZE t, u;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
SET enable_material = off;
-- expect: 150
SELECT sum((SELECT count(*) FROM t JOIN u ON u.a = t.a WHERE u.b > v.x)) FROM (VALUES (0), (1)) v(x);
