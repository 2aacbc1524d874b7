-- The ON of an inner join cannot read a table to its right.
-- engine: turso
CREATE TABLE t0(a);
-- expect: no rows
SELECT * FROM t0 AS t2, t0 AS s0 ON t0.a, t0;
