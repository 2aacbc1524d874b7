-- A form of json-each-column-takes-affinity.sql.
-- engine: turso
-- expect: no rows
SELECT * FROM json_each(1) WHERE value = CAST(1 AS TEXT);
