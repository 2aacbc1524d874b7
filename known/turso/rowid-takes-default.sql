-- An INTEGER PRIMARY KEY takes its DEFAULT, and not the next rowid.
-- engine: turso
CREATE TABLE t0(a INTEGER DEFAULT 0 PRIMARY KEY);
INSERT INTO t0 DEFAULT VALUES;
-- expect: 1, 1
SELECT *, rowid FROM t0;
