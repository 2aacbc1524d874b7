-- A JSON edit with no path gives NULL for 'null'.
-- engine: turso
CREATE TABLE t0(b);
INSERT INTO t0 DEFAULT VALUES;
UPDATE t0 SET b = json_remove('null');
-- expect: 'null', 1
SELECT *, rowid FROM t0;
