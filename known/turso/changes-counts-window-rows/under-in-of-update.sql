-- A form of changes-counts-window-rows.sql.
-- engine: turso
CREATE TABLE t0(b);
UPDATE t0 SET b = 1 WHERE 1 IN (SELECT count(*) OVER ());
-- expect: 0
SELECT changes();
