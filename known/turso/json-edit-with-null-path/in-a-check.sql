-- A form of json-edit-with-null-path.sql.
-- engine: turso
CREATE TABLE t0(d CHECK (json_replace('null', NULL, 1)));
-- expect-error: CHECK constraint failed: json_replace('null', NULL, 1)
INSERT INTO t0 DEFAULT VALUES;
