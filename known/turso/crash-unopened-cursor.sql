-- A panic. A recursive CTE is read again in a correlated subquery.
-- engine: turso
-- expect: no rows
WITH w0 AS (SELECT 1 AS a UNION SELECT 1 FROM w0 WHERE a) SELECT * FROM (SELECT 1 AS column1 FROM w0) WHERE EXISTS (SELECT 1 FROM (SELECT * FROM w0 WHERE a = 0) WHERE column1);
