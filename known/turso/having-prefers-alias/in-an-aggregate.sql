-- A form of having-prefers-alias.sql.
-- engine: turso
CREATE TABLE t1(a);
-- expect: no rows
SELECT count(*) AS a FROM t1 GROUP BY NULL HAVING max(a);
