-- An aggregate of the outer query, written in a subquery, is computed in the wrong query.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 VALUES (0);
-- expect: 0
SELECT (SELECT max(a) WHERE 0 = a) FROM t0;
