-- A child that had no parent may be acted on, if it equals the parent under its own affinity.
-- excused-as: undocumented
CREATE TABLE t0(a PRIMARY KEY);
INSERT INTO t0 VALUES (1);
CREATE TABLE t1(b TEXT, FOREIGN KEY(b) REFERENCES t0 ON DELETE SET NULL);
INSERT INTO t1 VALUES (1);
PRAGMA foreign_keys = 1;
DELETE FROM t0;
