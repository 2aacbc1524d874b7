-- A form of indexed-expression-ignores-affinity.sql.
-- engine: turso
CREATE TABLE t0(b INT, c);
CREATE INDEX i0 ON t0(lower(c));
INSERT INTO t0 VALUES (1, 1);
-- expect: 1, 1, 1, 1
SELECT * FROM t0 CROSS JOIN t0 AS s0 ON t0.b = lower(s0.c);
