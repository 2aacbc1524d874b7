-- A panic. A CTE over json_each is used again in a subquery.
-- engine: turso
-- expect: no rows
WITH w1 AS (SELECT * FROM json_each) SELECT * FROM w1 WHERE EXISTS (SELECT * FROM w1);
