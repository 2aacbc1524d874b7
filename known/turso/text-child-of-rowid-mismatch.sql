-- A deferred child that is no integer gives "datatype mismatch".
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY);
INSERT INTO t0 VALUES (2);
CREATE TABLE t1(a UNIQUE, b REFERENCES t0 DEFERRABLE INITIALLY DEFERRED);
PRAGMA foreign_keys = 1;
INSERT OR REPLACE INTO t1 VALUES (2, 2.5), (2, 2);
