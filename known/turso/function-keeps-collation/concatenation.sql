-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t0(b COLLATE NOCASE);
INSERT INTO t0 VALUES ('B'), ('a');
-- expect: 'B'
-- expect: 'a'
SELECT * FROM t0 ORDER BY 1 || b;
