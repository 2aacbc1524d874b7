-- A panic. A subquery in ON reads a derived table after a FULL JOIN.
-- engine: turso
CREATE TABLE t0(a);
CREATE TABLE t3(c);
-- expect: no rows
SELECT * FROM t3, t0 FULL JOIN t0 AS t1, (SELECT 1 AS b) ON EXISTS (SELECT * FROM (SELECT b)) WHERE t0.a = c;
