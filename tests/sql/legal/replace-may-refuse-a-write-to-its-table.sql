-- An UPDATE may fail once its REPLACE sets off another write to its table (rescode.html).
-- excused-as: undocumented
PRAGMA recursive_triggers = 1;
CREATE TABLE t0(a UNIQUE);
INSERT INTO t0 VALUES (0), (1);
CREATE TRIGGER r0 AFTER DELETE ON t0 BEGIN SELECT RAISE(FAIL, 'no'); END;
CREATE TRIGGER r2 AFTER DELETE ON t0 BEGIN DELETE FROM t0; END;
UPDATE OR REPLACE t0 SET a = 1;
