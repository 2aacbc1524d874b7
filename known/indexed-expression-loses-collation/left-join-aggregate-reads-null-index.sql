-- LEFT JOIN pads with NULL, and NULL NOTNULL is 0 (lang_expr.html). An aggregate takes the
-- expression from an index that is on no row, and gets NULL.
-- min-version: 3.41.1
CREATE TABLE t(b, c);
INSERT INTO t VALUES (NULL, NULL);
CREATE INDEX i ON t(b NOTNULL);
-- expect: 0
SELECT max(u.b NOTNULL) FROM t LEFT JOIN t AS u ON 0 GROUP BY t.b NOTNULL;
