-- A form of or-ignore-overrides-upsert.sql.
-- engine: turso
CREATE TABLE t0(a UNIQUE);
INSERT INTO t0 VALUES (1), (0);
-- expect-error: UNIQUE constraint failed: t0.a
INSERT OR IGNORE INTO t0 SELECT 1 WHERE 1 ON CONFLICT DO UPDATE SET a = 0;
