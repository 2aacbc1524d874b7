-- A form of aggregate-ignores-limit-zero.sql.
-- engine: turso
-- expect: 1
SELECT count(*) UNION ALL SELECT 1 LIMIT 1 OFFSET 1;
