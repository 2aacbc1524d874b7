-- A subquery with an outer aggregate and an outer rowid gives an internal error.
-- engine: turso
CREATE TABLE t0(a);
-- expect: NULL
SELECT (SELECT max(a) WHERE t0.rowid) FROM t0 WHERE 0;
