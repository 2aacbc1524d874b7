-- A form of or-abort-does-not-reach-trigger.sql.
-- engine: turso
CREATE TABLE t0(a, b, c UNIQUE);
INSERT INTO t0 DEFAULT VALUES;
CREATE TRIGGER r1 BEFORE UPDATE ON t0 BEGIN INSERT OR FAIL INTO t0 VALUES (1, 1, 1), (1, 1, 1); END;
-- expect-error: UNIQUE constraint failed: t0.c
UPDATE OR ABORT t0 SET b = 1;
