-- A form of case-ignores-affinity.sql.
-- engine: turso
CREATE TABLE t0(b TEXT DEFAULT 1);
INSERT INTO t0 DEFAULT VALUES;
-- expect: 1
SELECT CASE b WHEN 1 THEN 1 END FROM t0;
