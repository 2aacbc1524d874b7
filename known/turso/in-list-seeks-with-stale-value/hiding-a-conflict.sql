-- A form of in-list-seeks-with-stale-value.sql.
-- engine: turso
CREATE TABLE t0(a, b UNIQUE);
INSERT INTO t0 VALUES (1, 1);
CREATE TABLE t1(a);
INSERT INTO t1 VALUES (0);
CREATE INDEX i0 ON t1(a);
INSERT INTO t0 VALUES (0, 0);
-- expect-error: UNIQUE constraint failed: t0.b
UPDATE t0 SET b = 1 FROM t1 WHERE t1.a IN (t0.a);
