-- about: a UNION below a UNION ALL is merged into it and keeps its duplicates
-- file: src/backend/optimizer/prep/prepunion.c
-- find: (op->all == top_union->all || op->all)
-- replace: (op->all == top_union->all || top_union->all)
-- engine: postgres
CREATE TABLE t(a int);
INSERT INTO t VALUES (1);
-- expect: 2
SELECT count(*) FROM (SELECT a FROM t UNION SELECT a FROM t UNION ALL SELECT a FROM t) s;
