-- LIMIT comes after WHERE, so it cannot stay on each part of a partition (lang_select.html).
-- excused-as: nothing
CREATE TABLE item(n INTEGER);
INSERT INTO item VALUES (2), (1);
-- expect: 2
SELECT n FROM item WHERE n = 2 ORDER BY n LIMIT 1;
