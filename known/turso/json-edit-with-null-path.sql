-- A JSON edit with a NULL path gives NULL.
-- engine: turso
-- expect: 'null'
SELECT json_insert('null', NULL, 1);
