-- A form of outer-aggregate-in-subquery.sql.
-- engine: turso
CREATE TABLE t00(a INT);
INSERT INTO t00 VALUES (1);
CREATE TABLE t1(a);
-- expect: NULL
SELECT (SELECT count(*) * max(a)) FROM t00, t1 USING (a);
