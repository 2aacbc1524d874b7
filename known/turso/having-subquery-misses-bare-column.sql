-- A subquery in HAVING does not see a bare column.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 SELECT 1;
-- expect: 1
SELECT 1 FROM t0 GROUP BY 1 HAVING 1 IN (SELECT a);
