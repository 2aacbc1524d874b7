-- An aggregate in a row value gives an internal error.
-- engine: turso
CREATE TABLE t1(b);
INSERT INTO t1 VALUES ('ab '), ('ab ');
CREATE INDEX i2 ON t1(b);
-- expect: 1
SELECT (SELECT 1, 1, 1) = (max(1), 1, 1) FROM t1 GROUP BY b;
