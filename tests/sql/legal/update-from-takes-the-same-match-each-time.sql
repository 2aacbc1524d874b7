-- Each row may take the same one of its matches, which a random draw seldom does.
-- excused-as: nothing
CREATE TABLE t0(a UNIQUE, b);
INSERT INTO t0 VALUES (0, 0), (NULL, 1), (4, 1), (5, 1), (2, 1);
UPDATE OR IGNORE t0 SET a = s4.a = 1 FROM (SELECT a FROM t0 ORDER BY 1 DESC) AS s4 WHERE b;
