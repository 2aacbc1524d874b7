-- about: a function that gets no memory returns NULL
-- function: contextMalloc
-- find: sqlite3_result_error_nomem(context);
-- replace: ;
-- seen-by: fault, no-memory
.open data.db
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
SELECT upper(a) FROM t;
