-- A form of empty-in-becomes-column-number.sql.
-- engine: turso
-- expect: 1
SELECT 1 GROUP BY 1 IN (), 1;
