-- about: a partial unique index proves that a join has one match
-- file: src/backend/optimizer/path/indxpath.c
-- find: || ind->indpred != NIL
-- replace:
-- engine: postgres
CREATE TABLE t(a int, b int PRIMARY KEY);
CREATE UNIQUE INDEX i ON t(a) WHERE b > 5;
INSERT INTO t VALUES (1, 1), (1, 2);
-- expect: 4
SELECT count(*) FROM t LEFT JOIN t u ON u.a = t.a;
