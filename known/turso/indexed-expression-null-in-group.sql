-- An indexed expression is NULL under GROUP BY.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 VALUES (1);
CREATE INDEX i3 ON t0(a, CAST(a AS REAL));
-- expect: 1.0
SELECT CAST(a AS REAL) FROM t0 GROUP BY a;
