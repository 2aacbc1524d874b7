-- NOT IN is NULL if a row may match (lang_expr.html). A search of a descending primary key misses
-- that row.
CREATE TABLE t(a PRIMARY KEY DESC, b) WITHOUT ROWID;
INSERT INTO t VALUES (1, 0), (2, 1);
-- expect: NULL
SELECT (1, NULL) IN (SELECT b, a FROM t);
