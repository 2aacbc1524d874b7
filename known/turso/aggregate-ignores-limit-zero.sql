-- An aggregate without FROM returns its row under LIMIT 0.
-- engine: turso
-- expect: no rows
SELECT count(*) LIMIT 0;
