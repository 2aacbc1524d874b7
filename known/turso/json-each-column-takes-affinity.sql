-- A comparison with a column of json_each applies an affinity that it should not.
-- engine: turso
CREATE TABLE t0(b);
INSERT INTO t0 DEFAULT VALUES;
-- expect: no rows
SELECT * FROM t0, json_each(json_array(quote(1))) WHERE value = 1;
