-- A form of changes-counts-window-rows.sql.
-- engine: turso
CREATE TABLE t1(a, b);
INSERT INTO t1 DEFAULT VALUES;
UPDATE t1 SET (a, b) = ((SELECT count(*) OVER (PARTITION BY 1, 1)), 1);
-- expect: 1
SELECT changes();
