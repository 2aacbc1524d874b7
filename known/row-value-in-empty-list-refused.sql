-- Nothing is in an empty list, whatever stands on the left (lang_expr.html). A row value that holds
-- a function call is refused as misused.
-- min-version: 3.50.4
CREATE TABLE t(a);
-- expect: no rows
SELECT a FROM t WHERE (length(a), 1) IN ();
