-- RETURNING cannot name the table if it has an alias.
-- engine: turso
CREATE TABLE t0(a);
-- expect: no rows
DELETE FROM t0 AS target RETURNING t0.a;
