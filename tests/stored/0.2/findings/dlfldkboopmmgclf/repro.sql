-- SQLite 3.28.0
-- A statement that breaks a rule fails.
.mode quote
CREATE TABLE t1(b TEXT, PRIMARY KEY(b));
INSERT INTO t1 VALUES (1);
CREATE TABLE t2(b REAL REFERENCES t1);
PRAGMA foreign_keys = 1;
.print -- first answer
INSERT INTO t2 VALUES (1);
--> no rows
-- It should fail: a FOREIGN KEY does not hold.
