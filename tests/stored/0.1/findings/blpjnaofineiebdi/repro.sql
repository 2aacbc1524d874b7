-- A filter keeps the same rows when it is wrapped in CASE, where the planner cannot use it.
.mode quote
CREATE TABLE t0(b);
INSERT INTO t0 DEFAULT VALUES;
CREATE TABLE t1(a);
.print -- first answer
SELECT * FROM t0 LEFT JOIN t1 WHERE a IS NOT TRUE;
.print -- second answer
SELECT t0.b, t1.a FROM t0 LEFT JOIN t1 WHERE CASE WHEN t1.a IS NOT TRUE THEN 1 ELSE 0 END;
