-- A TEXT column is compared with a recursive CTE's without its affinity.
-- engine: turso
CREATE TABLE t0(c TEXT);
INSERT INTO t0 VALUES (1);
-- expect: 1
-- expect: 0
WITH w7 AS (SELECT 1 AS a UNION ALL SELECT 0 FROM w7, t0 WHERE c = a) SELECT * FROM w7;
