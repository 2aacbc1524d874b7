-- A parameter stands for its value (lang_expr.html), and with one for the 0 this gives a row. The
-- literal folds the column away, so max() is no longer an aggregate of the outer query.
CREATE TABLE t(a);
-- expect: NULL
SELECT (SELECT max(0 AND a)) FROM t;
