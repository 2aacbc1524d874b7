-- A constant term went wrong when it was pushed into a query with a partitioned window.
-- Restated from case 72.1 of SQLite's test/window1.test (3.53.4)
-- wrong-on: 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1
CREATE TABLE lap(car);
INSERT INTO lap VALUES(3);
-- expect: 1
SELECT count(*) FROM (SELECT sum(2) OVER (PARTITION BY car) FROM lap) WHERE '1' IS NOT ('z' NOTNULL);
