-- EXISTS is true only if its query would return a row (lang_expr.html). DISTINCT leaves one row
-- here and OFFSET skips it, but under EXISTS the DISTINCT is dropped.
-- min-version: 3.28.0
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (1);
-- expect: 0
SELECT EXISTS (SELECT DISTINCT a FROM t LIMIT 1 OFFSET 1);
