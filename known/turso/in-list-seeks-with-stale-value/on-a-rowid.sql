-- A form of in-list-seeks-with-stale-value.sql.
-- engine: turso
CREATE TABLE t0(b INT) STRICT;
INSERT INTO t0 VALUES (1), (0);
ANALYZE;
-- expect: 1, 1
SELECT * FROM t0, t0 AS s8 WHERE s8.rowid IN (t0.b);
