-- Without ORDER BY, a scalar subquery may take any of its rows (lang_expr.html, lang_select.html).
-- excused-as: unordered-limit
CREATE TABLE item(n INTEGER);
INSERT INTO item VALUES (2), (1);
SELECT n FROM item WHERE n = (SELECT n FROM item);
