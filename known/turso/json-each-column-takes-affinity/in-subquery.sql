-- A form of json-each-column-takes-affinity.sql.
-- engine: turso
CREATE TABLE t0(a TEXT);
INSERT INTO t0 VALUES (0);
-- expect: no rows
SELECT * FROM json_each(0) WHERE value IN (SELECT * FROM t0);
