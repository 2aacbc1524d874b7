-- OR ABORT does not override the conflict clause in a trigger.
-- engine: turso
CREATE TABLE t0(a, b UNIQUE, c);
CREATE TRIGGER r1 BEFORE INSERT ON t0 BEGIN UPDATE OR IGNORE t0 SET b = 0; INSERT INTO t0 VALUES (1, 1, 1); END;
INSERT INTO t0 DEFAULT VALUES;
-- expect-error: UNIQUE constraint failed: t0.b
INSERT OR ABORT INTO t0 DEFAULT VALUES;
