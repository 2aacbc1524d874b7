-- A panic. A subquery reads a table after a FULL JOIN.
-- engine: turso
CREATE TABLE t1(a, c);
-- expect: no rows
SELECT EXISTS (SELECT 1 WHERE t2.a) FROM t1, t1 AS s1 FULL JOIN t1 AS s2 ON 1, t1 AS t2 WHERE s1.c = t1.c;
