-- x IN () is 0, and only IS followed by TRUE or FALSE tests truth (lang_expr.html). The parser puts
-- FALSE in place of the IN, and so turns a comparison with 0 into a truth test.
-- min-version: 3.39.1
-- expect: 0
SELECT 'a' IS (1 IN ());
