-- OR IGNORE hides a type error in a trigger.
-- engine: turso
CREATE TABLE t0(c);
CREATE TABLE t1(a INTEGER PRIMARY KEY, b);
CREATE TRIGGER r0 BEFORE INSERT ON t0 BEGIN INSERT INTO t1 VALUES ('a', 1); END;
-- expect-error: datatype mismatch
INSERT OR IGNORE INTO t0 DEFAULT VALUES;
