-- about: x >= c is taken to imply x <> c
-- file: src/backend/optimizer/util/predtest.c
-- find: {none, none, none, true, none, none}
-- replace: {none, none, none, true, none, true}
-- engine: postgres
CREATE TABLE t(a int);
CREATE INDEX i ON t(a) WHERE a <> 5;
INSERT INTO t VALUES (5), (6);
SET enable_seqscan = off;
-- expect: 2
SELECT count(*) FROM t WHERE a >= 5;
