-- abs() of the least integer must fail, and here gives a negative number.
-- function: absFunc
-- find: iVal==SMALLEST_INT64
-- replace: 0
CREATE TABLE t(a INT);
INSERT INTO t VALUES (9223372036854775807);
SELECT abs(-a - 1) FROM t;
SELECT x || 'a' FROM (SELECT abs(-a - 1) AS x FROM t) LIMIT 1;
UPDATE t SET a = abs(-a - 1);
