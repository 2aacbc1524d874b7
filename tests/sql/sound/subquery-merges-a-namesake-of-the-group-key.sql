-- Each query has its own merged column a, and only the outer one is a key of the groups.
CREATE TABLE t(a);
CREATE TABLE u(a, b);
INSERT INTO t VALUES (1), (2);
INSERT INTO u VALUES (2, 0), (3, 0);
-- expect: (1, 2), (2, 2), (3, 2)
SELECT a, (SELECT count(*) FROM t AS v NATURAL FULL JOIN u AS w WHERE a > 1)
  FROM t FULL JOIN u USING (a) GROUP BY a ORDER BY 1;
