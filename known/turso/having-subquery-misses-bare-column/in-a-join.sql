-- A form of having-subquery-misses-bare-column.sql.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 VALUES (1), (0);
CREATE INDEX i0 ON t0(a);
-- expect: 1
SELECT 1 FROM t0, t0 AS s0 WHERE 1 GROUP BY t0.a HAVING 1 IN (SELECT t0.a);
