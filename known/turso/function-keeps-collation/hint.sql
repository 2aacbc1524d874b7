-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t0(a COLLATE NOCASE);
INSERT INTO t0 VALUES ('b');
-- expect: no rows
SELECT * FROM t0 WHERE likelihood(a, 0.5) = 'B';
