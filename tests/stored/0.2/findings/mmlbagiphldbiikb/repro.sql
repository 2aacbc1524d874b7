-- SQLite 3.28.0
-- A bound parameter acts as the literal that it stands for.
.mode quote
CREATE TABLE t0(a, b);
CREATE INDEX i0 ON t0(a, b);
INSERT INTO t0 VALUES (0, NULL);
.print -- first answer
SELECT 1 WHERE (NULL, 0) IN (SELECT b, a FROM t0);
--> 1
.parameter set ?1 "1"
.parameter set ?2 "0"
.print -- second answer
SELECT ?1 WHERE (NULL, ?2) IN (SELECT t0.b, t0.a FROM t0);
--> no rows
-- The second answer is right.
