-- SQLite 3.28.0
-- x BETWEEN a AND b means x >= a AND x <= b.
.mode quote
CREATE TABLE t1(c INT);
INSERT INTO t1 VALUES (2);
.print -- first answer
SELECT * FROM t1 WHERE c COLLATE RTRIM BETWEEN '2' AND 2;
--> no rows
.print -- second answer
SELECT t1.c FROM t1 WHERE (t1.c COLLATE RTRIM >= '2' AND t1.c COLLATE RTRIM <= 2) COLLATE RTRIM;
--> 2
-- The second answer is right.
