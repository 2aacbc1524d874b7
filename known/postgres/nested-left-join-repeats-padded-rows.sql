-- A LEFT JOIN inside the right side of another multiplies the rows that the outer one pads.
-- engine: postgres
CREATE TABLE t(a numeric, b int);
INSERT INTO t VALUES (1, 1), (0, 1), (1, 1);
-- expect: 27
SELECT count(*) FROM (SELECT t.b FROM t RIGHT JOIN t AS u ON TRUE LEFT JOIN (SELECT v.a FROM t AS v LEFT JOIN t AS w ON w.a = v.a WHERE v.a = 1) AS s ON 1 = t.a OFFSET 0) AS x;
