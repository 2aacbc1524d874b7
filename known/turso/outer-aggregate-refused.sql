-- An aggregate of the outer query, written in a subquery, is a "misuse".
-- engine: turso
CREATE TABLE t0(b);
-- expect: 1
SELECT (SELECT 1 FROM (SELECT count(b))) FROM t0;
