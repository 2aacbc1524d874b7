-- Outside the alias's scope, "less" would be a string (quirks.html).
-- excused-as: nothing
CREATE TABLE item(n INTEGER);
INSERT INTO item VALUES (2), (1);
-- expect: 0
SELECT n - 1 AS less FROM item WHERE "less" = 0;
