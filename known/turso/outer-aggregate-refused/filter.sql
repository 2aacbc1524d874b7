-- A form of outer-aggregate-refused.sql.
-- engine: turso
CREATE TABLE t1(a);
-- expect: 0
SELECT (SELECT count(*) FILTER (WHERE a)) FROM t1;
