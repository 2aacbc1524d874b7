-- json_pretty() puts a line break in an empty object.
-- engine: turso
-- expect: '{}'
SELECT json_pretty('{}');
