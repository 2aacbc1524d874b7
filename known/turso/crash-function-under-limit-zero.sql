-- A panic. An aggregate over json_each under LIMIT 0.
-- engine: turso
-- expect: no rows
SELECT *, count(*) FROM json_each LIMIT 0;
