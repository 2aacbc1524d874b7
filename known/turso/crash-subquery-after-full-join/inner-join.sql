-- A form of crash-subquery-after-full-join.sql.
-- engine: turso
CREATE TABLE t0(a, b, UNIQUE(a));
CREATE TABLE t1(a, b, PRIMARY KEY(a, b));
-- expect: no rows
SELECT * FROM t0, t1 ON t1.b = t0.b, t0 AS s2 ON EXISTS (SELECT 1 WHERE s2.a) WHERE t0.a IN (1, 1);
