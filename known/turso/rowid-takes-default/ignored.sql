-- A form of rowid-takes-default.sql.
-- engine: turso
CREATE TABLE t0(a INTEGER DEFAULT 1 PRIMARY KEY);
INSERT INTO t0 DEFAULT VALUES;
INSERT OR IGNORE INTO t0 DEFAULT VALUES;
-- expect: 1, 1
-- expect: 2, 2
SELECT *, rowid FROM t0;
