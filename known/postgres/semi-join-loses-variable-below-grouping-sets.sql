-- An IN subquery whose result is an outer column, below grouping sets, ends in "variable not found in subplan target list".
-- engine: postgres
CREATE TABLE t(a bigint, b numeric);
CREATE TABLE u(c float8);
CREATE TABLE v(a int, b text);
CREATE INDEX i ON v(a);
-- expect: no rows
SELECT 1 FROM t, u WHERE b IN (SELECT t.a FROM v WHERE a = c) GROUP BY GROUPING SETS (1, 1);
