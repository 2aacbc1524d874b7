-- ORDER BY is taken as met by a GROUP BY that repeats a column.
-- engine: turso
CREATE TABLE t1(a, b);
INSERT INTO t1 VALUES (1, 5), (0, 5);
-- expect: 1, 5, 5
-- expect: 0, 5, 5
SELECT DISTINCT *, b FROM t1 ORDER BY 3, 1 DESC;
