-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t0(a COLLATE NOCASE);
INSERT INTO t0 VALUES ('A');
-- expect: 'A'
-- expect: 'a'
SELECT 'a' UNION SELECT upper(a) FROM t0;
