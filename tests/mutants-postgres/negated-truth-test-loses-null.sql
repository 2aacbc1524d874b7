-- about: NOT (x IS TRUE) becomes x IS FALSE
-- file: src/backend/optimizer/prep/prepqual.c
-- find: booltesttype = IS_NOT_TRUE
-- replace: booltesttype = IS_FALSE
-- engine: postgres
CREATE TABLE t(a bool);
INSERT INTO t VALUES (NULL);
-- expect: 1
SELECT count(*) FROM t WHERE NOT (a IS TRUE);
