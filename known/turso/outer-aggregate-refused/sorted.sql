-- A form of outer-aggregate-refused.sql.
-- engine: turso
CREATE TABLE t1(a);
-- expect: NULL
SELECT (SELECT max(t1.a) FROM t1 AS s6 ORDER BY 1) FROM t1;
