-- OR FAIL in a trigger applies to the conflict of another statement.
-- engine: turso
CREATE TABLE t0(a, b);
CREATE TABLE t1(a UNIQUE, b);
CREATE TRIGGER r1 BEFORE INSERT ON t1 BEGIN UPDATE t1 SET a = b; UPDATE OR FAIL t1 SET b = 2 + 2; END;
INSERT INTO t0 VALUES (1, 1), (0, 4);
INSERT INTO t1 SELECT * FROM t0;
-- expect-error: UNIQUE constraint failed: t1.a
INSERT INTO t1 DEFAULT VALUES;
