-- A form of changes-counts-window-rows.sql.
-- engine: turso
CREATE TABLE t0(a);
CREATE TRIGGER r0 BEFORE INSERT ON t0 WHEN EXISTS (SELECT count(*) OVER ()) BEGIN SELECT 1; END;
INSERT INTO t0 DEFAULT VALUES;
-- expect: 1
SELECT changes();
