-- strftime() does not carry 31 April over into May.
-- engine: turso
CREATE TABLE t1(c);
INSERT INTO t1 DEFAULT VALUES;
UPDATE t1 SET c = strftime('%d', '2000-04-31 12:30:00');
-- expect: '01', 1
SELECT *, rowid FROM t1;
