-- A form of outer-aggregate-refused.sql.
-- engine: turso
CREATE TABLE t0(b);
-- expect: 1
SELECT (SELECT 1 FROM (SELECT max(b))) FROM t0 WHERE 1;
