-- ON keeps each pair for which it is true (lang_select.html). Once u.c is known to be 0, the indexed
-- expression is tested as if it needed no row of u, but is still read from the index.
-- min-version: 3.40.0
CREATE TABLE t(a, c INT);
INSERT INTO t VALUES (0, 1), (0, 0);
CREATE INDEX i ON t(CAST(c AS NUMERIC));
-- expect: 2
SELECT count(*) FROM t, t AS u ON CAST(u.c AS NUMERIC) = t.a AND u.c = 0;
