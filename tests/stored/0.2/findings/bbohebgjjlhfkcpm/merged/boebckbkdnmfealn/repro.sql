-- SQLite 3.28.0
-- A query gives the same answer under every plan.
.mode quote
CREATE TABLE t0(b INT);
INSERT INTO t0 VALUES (1);
.print -- first answer
SELECT * FROM (SELECT b COLLATE RTRIM AS a FROM t0) WHERE a BETWEEN '1' AND 1;
--> no rows
.testctrl optimizations 0xffff
.print -- second answer
SELECT * FROM (SELECT b COLLATE RTRIM AS a FROM t0) WHERE a BETWEEN '1' AND 1;
--> 1
-- The second answer is right.
