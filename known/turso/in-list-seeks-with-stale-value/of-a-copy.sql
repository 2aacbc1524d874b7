-- A form of in-list-seeks-with-stale-value.sql.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 VALUES (1), (0);
CREATE TABLE t2 AS SELECT 1 AS a;
CREATE INDEX i1 ON t2(a);
-- expect: 1, 1
SELECT * FROM t0, t2 WHERE t2.a IN (t0.a);
