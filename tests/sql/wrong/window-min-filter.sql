-- min() over a moving frame took in rows that FILTER rejects.
-- Restated from case 10.2 of SQLite's test/window9.test (3.53.4)
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0
CREATE TABLE temp_log(day, deg);
INSERT INTO temp_log VALUES(1,10),(2,20),(3,30),(4,40),(5,50);
-- expect: 1, 10
-- expect: 2, 10
-- expect: 3, 30
-- expect: 4, 30
-- expect: 5, 50
SELECT day, min(deg) FILTER (WHERE day%2) OVER (ORDER BY day ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM temp_log;
