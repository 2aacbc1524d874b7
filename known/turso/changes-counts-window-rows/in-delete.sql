-- A form of changes-counts-window-rows.sql.
-- engine: turso
CREATE TABLE t1(c);
DELETE FROM t1 WHERE (SELECT count(*) OVER ());
-- expect: 0
SELECT changes();
