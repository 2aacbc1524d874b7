-- A form of having-subquery-misses-bare-column.sql.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 VALUES (1);
-- expect: 1
SELECT * FROM t0 GROUP BY 1 HAVING EXISTS (SELECT 1 WHERE a);
