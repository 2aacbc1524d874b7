-- A form of case-ignores-affinity.sql.
-- engine: turso
CREATE TABLE t3(b TEXT, c AS (CASE b WHEN 1 THEN 1 END));
INSERT INTO t3 VALUES (1);
-- expect: '1', 1, 1
SELECT *, rowid FROM t3;
