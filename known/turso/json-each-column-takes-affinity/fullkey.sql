-- A form of json-each-column-takes-affinity.sql.
-- engine: turso
CREATE TABLE t0(c);
INSERT INTO t0 DEFAULT VALUES;
-- expect: no rows
SELECT * FROM json_each(1), t0 WHERE 1 >= fullkey;
