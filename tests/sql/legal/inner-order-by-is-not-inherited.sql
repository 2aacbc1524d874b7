-- LIMIT may take any row, since only a subquery has ORDER BY (lang_select.html).
-- excused-as: unordered-limit
CREATE TABLE item(n INTEGER);
INSERT INTO item VALUES (2), (1);
SELECT n FROM (SELECT n FROM (SELECT n FROM item ORDER BY n), (SELECT 0) LIMIT 1) WHERE n = 1;
