-- A form of in-list-seeks-with-stale-value.sql.
-- engine: turso
CREATE TABLE t0(b, c AS (b));
CREATE INDEX i0 ON t0(c);
INSERT INTO t0 VALUES (NULL), (1);
UPDATE t0 AS target SET b = 1 FROM t0 WHERE t0.c IN (target.c);
-- expect: 1
SELECT changes();
