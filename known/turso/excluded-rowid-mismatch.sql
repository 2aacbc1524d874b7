-- Setting the rowid to excluded's fails in a STRICT table.
-- engine: turso
CREATE TABLE t1(a INTEGER PRIMARY KEY) STRICT;
INSERT INTO t1 DEFAULT VALUES;
INSERT INTO t1 SELECT * FROM t1 WHERE 1 ON CONFLICT DO UPDATE SET a = excluded.a;
