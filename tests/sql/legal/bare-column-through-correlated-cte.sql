-- A CTE reads a column of the aggregate query around its use, so that column is bare.
-- excused-as: bare-column
CREATE TABLE score(points);
INSERT INTO score VALUES (1), (0);
WITH ranked AS (SELECT points AS best FROM score ORDER BY 1), echo AS (SELECT best)
SELECT count(*), (SELECT * FROM echo) FROM ranked ORDER BY 1;
