-- A form of changes-counts-window-rows.sql.
-- engine: turso
CREATE TABLE t1(b);
UPDATE t1 SET b = 1 FROM (SELECT count(*) OVER ());
-- expect: 0
SELECT changes();
