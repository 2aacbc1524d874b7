-- SQLite 3.28.0
-- Legal SQL never ends in corruption, misuse or an internal error.
.mode quote
CREATE VIRTUAL TABLE t1 USING fts4(a, b, order=desc);
INSERT INTO t1 VALUES (1, 1), (1, 1);
.print -- first answer
INSERT INTO t1(t1) VALUES ('integrity-check');
--> Error: database disk image is malformed
