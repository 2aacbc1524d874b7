-- A form of changes-counts-window-rows.sql.
-- engine: turso
CREATE TABLE t1(a);
UPDATE t1 SET a = 1 WHERE (SELECT count(*) OVER () LIMIT 1);
-- expect: 0
SELECT changes();
