-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t0(a COLLATE NOCASE);
INSERT INTO t0 VALUES ('a'), ('B');
-- expect: 'B'
-- expect: 'a'
SELECT coalesce(NULL, a) FROM t0 ORDER BY 1;
