-- Where a LEFT JOIN is removed, an equality with the constant of a later subquery is lost.
-- engine: postgres
CREATE TABLE t(a int UNIQUE);
INSERT INTO t VALUES (2);
-- expect: 0
SELECT count(*) FROM t LEFT JOIN t AS u ON u.a = 1 LEFT JOIN (SELECT 1 AS b) AS s ON TRUE WHERE s.b = t.a;
