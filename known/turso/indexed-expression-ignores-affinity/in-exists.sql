-- A form of indexed-expression-ignores-affinity.sql.
-- engine: turso
CREATE TABLE t0(b TEXT);
INSERT INTO t0 VALUES (1);
CREATE TABLE t1(c);
INSERT INTO t1 VALUES (1);
CREATE INDEX i2 ON t1(c + 0);
ANALYZE;
-- expect: '1'
SELECT * FROM t0 WHERE EXISTS (SELECT * FROM t1 WHERE b = c + 0);
