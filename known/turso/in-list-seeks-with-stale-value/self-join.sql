-- A form of in-list-seeks-with-stale-value.sql.
-- engine: turso
CREATE TABLE t0(a, b);
INSERT INTO t0 WITH up AS (SELECT 1 AS n UNION ALL SELECT 2 FROM up WHERE n < 2) SELECT *, * FROM up;
CREATE INDEX i1 ON t0(b);
-- expect: 1, 1, 1, 1
-- expect: 2, 2, 2, 2
SELECT * FROM t0 AS t1, t0 WHERE t0.b IN (t1.a);
