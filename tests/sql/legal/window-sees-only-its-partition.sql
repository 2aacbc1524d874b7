-- A window sees only the rows that pass WHERE, so the query cannot be partitioned
-- (windowfunctions.html).
-- excused-as: nothing
CREATE TABLE item(n INTEGER);
INSERT INTO item VALUES (2), (1);
-- expect: 2, 1
SELECT n, count(*) OVER () FROM item WHERE n = 2;
