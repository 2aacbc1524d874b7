-- A form of indexed-expression-ignores-affinity.sql.
-- engine: turso
CREATE TABLE t1(c TEXT);
INSERT INTO t1 VALUES (1);
CREATE INDEX i2 ON t1(c = 1);
-- expect: '1', '1'
SELECT * FROM t1 CROSS JOIN t1 AS s0 ON t1.c = (s0.c = 1);
