-- A form of outer-aggregate-refused.sql.
-- engine: turso
CREATE TABLE t0(a);
-- expect: NULL
SELECT (SELECT max(a)) FROM t0 ORDER BY count(*) LIMIT 1;
