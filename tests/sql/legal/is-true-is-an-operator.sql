-- After IS, TRUE is a truth test and cannot be replaced by 1 (lang_expr.html).
-- excused-as: nothing
CREATE TABLE item(n INTEGER);
INSERT INTO item VALUES (2), (1);
-- expect: 1
-- expect: 2
SELECT n FROM item WHERE n IS TRUE;
