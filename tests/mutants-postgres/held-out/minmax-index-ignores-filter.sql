-- about: min and max are read from an index although they have a FILTER
-- file: src/backend/optimizer/plan/planagg.c
-- find: aggref->aggfilter != NULL
-- replace: false
-- engine: postgres
CREATE TABLE t(a int PRIMARY KEY);
INSERT INTO t VALUES (1), (2), (3);
-- expect: 2
SELECT min(a) FILTER (WHERE a > 1) FROM t;
