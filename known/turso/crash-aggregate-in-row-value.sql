-- A panic. An aggregate in a row value, under GROUP BY.
-- engine: turso
CREATE TABLE t1(a UNIQUE);
INSERT INTO t1 DEFAULT VALUES;
-- expect: NULL
SELECT (count(*), a) = (SELECT 1, 1) FROM t1 GROUP BY a;
