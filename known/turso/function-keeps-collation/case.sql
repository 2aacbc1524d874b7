-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t0(a COLLATE NOCASE);
INSERT INTO t0 VALUES ('B');
-- expect: 0
SELECT CASE WHEN 1 THEN a END = 'b' FROM t0;
