-- A conflict in DO UPDATE follows OR FAIL, and should abort.
-- engine: turso
CREATE TABLE t0(a UNIQUE);
INSERT INTO t0 VALUES (0);
-- expect-error: UNIQUE constraint failed: t0.a
INSERT OR FAIL INTO t0 VALUES (1), (1) ON CONFLICT DO UPDATE SET a = 0;
