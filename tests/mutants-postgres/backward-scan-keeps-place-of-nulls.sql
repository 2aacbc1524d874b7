-- about: a backward scan of an index is taken to leave its NULLs where they were
-- file: src/backend/optimizer/path/pathkeys.c
-- find: = !index->nulls_first[i]
-- replace: = index->nulls_first[i]
-- engine: postgres
CREATE TABLE t(a int UNIQUE);
INSERT INTO t VALUES (1), (NULL);
SET enable_sort = off;
-- expect: 1
SELECT a FROM t ORDER BY a DESC NULLS LAST LIMIT 1;
