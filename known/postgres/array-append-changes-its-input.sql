-- array_append changes an array that a subquery with a set-returning function has computed, and that is also a result.
-- engine: postgres
CREATE TABLE t(a int[]);
INSERT INTO t VALUES ('{1}');
-- expect: '{1,2}', '{1,2,3}'
SELECT s.b, array_append(s.b, 3) FROM (SELECT array_append(a, 2) AS b, unnest(a) FROM t) AS s LEFT JOIN t ON (s.b = t.a) IS TRUE;
