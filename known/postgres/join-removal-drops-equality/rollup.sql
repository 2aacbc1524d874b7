-- Where a LEFT JOIN is removed below ROLLUP, the equality of a later join with a constant is lost.
-- engine: postgres
CREATE TABLE t(b numeric, c text UNIQUE);
INSERT INTO t VALUES (0, 'a');
-- expect: 0
SELECT count(*) FROM t LEFT JOIN t AS u ON u.c = 'a' JOIN (VALUES (1)) AS v ON column1 = t.b GROUP BY ROLLUP(t.c);
