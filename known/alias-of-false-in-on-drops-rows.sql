-- A LEFT JOIN returns every row of its left table (lang_select.html). Where ON names the alias of
-- a false constant, it is applied as if it were WHERE.
-- min-version: 3.28.0
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
-- expect: 0
SELECT 0 AS b FROM t LEFT JOIN t AS u ON b;
