-- Where a column is named true, TRUE means that column, so no oracle may add IS TRUE
-- (lang_expr.html).
-- excused-as: nothing
CREATE TABLE quiz(n INTEGER, "true" INTEGER);
INSERT INTO quiz VALUES (1, 0);
-- expect: 1
SELECT n FROM quiz WHERE n = 1;
