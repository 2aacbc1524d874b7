-- A form of indexed-expression-ignores-affinity.sql.
-- engine: turso
CREATE TABLE t0(a INT);
INSERT INTO t0 VALUES (0);
CREATE TABLE t1(a);
INSERT INTO t1 VALUES (0);
CREATE INDEX i2 ON t1(a || a);
-- expect: 0, 0
SELECT * FROM t0 CROSS JOIN t1 ON t0.a = t1.a || t1.a GROUP BY 1;
