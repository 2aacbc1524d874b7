-- A form of changes-counts-window-rows.sql.
-- engine: turso
CREATE TABLE t1(b);
DELETE FROM t1 WHERE 1 IN (SELECT count(*) OVER ());
-- expect: 0
SELECT changes();
