-- A generated column is computed for the NULL row of an outer join.
-- engine: turso
CREATE TABLE t0(a, b AS (1));
INSERT INTO t0 DEFAULT VALUES;
-- expect: NULL, 1, NULL, NULL
SELECT * FROM t0 AS s4 LEFT JOIN t0 ON 0;
