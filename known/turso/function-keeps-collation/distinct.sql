-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t0(a COLLATE NOCASE);
INSERT INTO t0 VALUES ('c'), ('C');
-- expect: 'c'
-- expect: 'C'
SELECT DISTINCT CASE WHEN 1 THEN a END FROM t0;
