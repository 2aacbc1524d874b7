-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t0(a COLLATE RTRIM);
INSERT INTO t0 VALUES ('140737488355329');
-- expect: no rows
SELECT * FROM t0 WHERE likely(a) = '140737488355329 ';
