-- A form of aggregate-ignores-limit-zero.sql.
-- engine: turso
CREATE TABLE t0(a);
CREATE TRIGGER r0 BEFORE INSERT ON t0 BEGIN INSERT INTO t0 SELECT count(*) LIMIT 0; END;
INSERT INTO t0 DEFAULT VALUES;
-- expect: NULL, 1
SELECT *, rowid FROM t0;
