-- HAVING takes a name for a result's alias, before a column.
-- engine: turso
CREATE TABLE t0(b);
-- expect: no rows
SELECT 1, count(*) OVER () AS b FROM t0 GROUP BY 1 HAVING b;
