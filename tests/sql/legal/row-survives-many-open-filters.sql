-- A row that each of many DELETEs may take can survive them all, though a random draw seldom does.
-- excused-as: undocumented
CREATE TABLE t0(a INT, b INT, c NUMERIC, PRIMARY KEY(a, c)) WITHOUT ROWID;
INSERT OR IGNORE INTO t0 VALUES (0, 1, NULL), (10, NULL, -1), (10.0, 0, 2), (10, 0, 10), (printf('x%-4500d', 2), 1, 1), (printf('x%-500d', 2), NULL, printf('x%-4500d', 5));
CREATE TRIGGER r1 BEFORE INSERT ON t0 BEGIN DELETE FROM t0 WHERE (t0.c, t0.a) BETWEEN (2, new.b) AND (2 COLLATE NOCASE, 10) OR t0.b IN (0.5, NULL) OR (t0.b, t0.a) >= (SELECT s3.c, t0.b FROM t0 AS s3 WHERE t0.c <= s3.c); DELETE FROM t0 WHERE 1 = t0.c OR t0.b IN (0); INSERT INTO t0 SELECT NULL, NULL, NULL; END;
CREATE TRIGGER r2 BEFORE INSERT ON t0 BEGIN INSERT OR IGNORE INTO t0 VALUES (printf('x%-4500d', 3), new.c, new.c), (CASE new.c WHEN new.b THEN new.a ELSE new.b END, new.c, new.a * new.a), (3, (SELECT t0.a FROM t0 WHERE t0.a = new.b AND ((t0.c COLLATE RTRIM, t0.a) = (NULL COLLATE NOCASE, t0.a) OR t0.c IS t0.a) ORDER BY 1 LIMIT 3), new.a); END;
INSERT OR IGNORE INTO t0 VALUES (0, 1, 2), (1, 1, 2) RETURNING (SELECT s7.c FROM t0 AS s7 WHERE t0.c = s7.a GROUP BY s7.c HAVING s7.c ORDER BY group_concat(s7.a, s7.a ORDER BY s7.a NULLS FIRST) DESC NULLS LAST LIMIT 2);
