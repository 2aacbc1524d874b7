-- BETWEEN of row values in ON runs out of registers.
-- engine: turso
CREATE TABLE t0(a);
-- expect: no rows
SELECT * FROM t0 AS t1, t0 ON (1, 1) BETWEEN (1, 1) AND (1, 1);
