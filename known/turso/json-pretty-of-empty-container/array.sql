-- A form of json-pretty-of-empty-container.sql.
-- engine: turso
-- expect: '[]'
SELECT json_pretty(json_array(), 1);
