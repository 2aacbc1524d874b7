-- DISTINCT ON is taken to prove a subquery unique, though a set-returning function multiplies its rows.
-- engine: postgres
CREATE TABLE t(a int);
INSERT INTO t VALUES (7);
-- expect: 3
SELECT count(*) FROM t LEFT JOIN (SELECT DISTINCT ON (a) a, generate_series(1, 3) AS n FROM t ORDER BY a) AS s ON s.a = t.a;
