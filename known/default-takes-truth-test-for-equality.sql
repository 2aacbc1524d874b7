-- IS TRUE holds for any number but zero (lang_expr.html). In a DEFAULT it means IS 1.
CREATE TABLE t(a DEFAULT (2 IS TRUE));
INSERT INTO t DEFAULT VALUES;
-- expect: 1
SELECT a FROM t;
