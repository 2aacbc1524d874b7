-- A form of aggregate-ignores-limit-zero.sql.
-- engine: turso
CREATE TABLE t0(b);
INSERT INTO t0 DEFAULT VALUES;
UPDATE t0 SET b = (SELECT count(*) LIMIT 0);
-- expect: NULL, 1
SELECT *, rowid FROM t0;
