-- A form of in-list-seeks-with-stale-value.sql.
-- engine: turso
CREATE TABLE t0(a, c);
CREATE INDEX i0 ON t0(c);
INSERT INTO t0 VALUES (1, 1), (1, NULL);
UPDATE t0 SET a = 1 FROM t0 AS s0 WHERE s0.c IN (t0.c);
-- expect: 1
SELECT changes();
