-- An inner join stops at the first match in a subquery with DISTINCT ON and a set-returning function.
-- engine: postgres
CREATE TABLE t(a text);
INSERT INTO t VALUES ('1');
-- expect: ('1', 1, '1'), ('1', 2, '1')
SELECT * FROM (SELECT DISTINCT ON (1) *, generate_series(1, 2) FROM t ORDER BY 1) AS s, t WHERE t.a = s.a;
