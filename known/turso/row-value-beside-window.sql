-- A row value is "misused" in a query with a window function.
-- engine: turso
-- expect: 1, 1
SELECT (SELECT 1, 1) = (1, 1), count(*) OVER ();
