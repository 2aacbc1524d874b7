-- A form of aggregate-ignores-limit-zero.sql.
-- engine: turso
CREATE TABLE t1(a, d);
INSERT INTO t1 DEFAULT VALUES;
-- expect: NULL
UPDATE t1 SET (d, a) = (1, 1) RETURNING (SELECT count(*) LIMIT 0);
