-- GLOB sees a column's own value (lang_expr.html). This one is too large to become an integer and
-- stays a real, but the integer that it equals is put in its place.
-- min-version: 3.36.0
CREATE TABLE t(a INT);
INSERT INTO t VALUES (-9223372036854775808.0);
-- expect: 0
SELECT count(*) FROM t WHERE a = -9223372036854775808 AND a GLOB '-9223372036854775808*';
