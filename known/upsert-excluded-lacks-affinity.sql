-- excluded.b is the value that would have been inserted (lang_upsert.html), so it has been through
-- the column's affinity. It has not where the only key is an INTEGER PRIMARY KEY.
-- min-version: 3.28.0
CREATE TABLE t(a INTEGER PRIMARY KEY, b INT, c);
INSERT INTO t VALUES (0, 0, 0);
INSERT INTO t VALUES (0, '1', 1) ON CONFLICT (a) DO UPDATE SET c = excluded.b;
-- expect: 1
SELECT c FROM t;
INSERT INTO t VALUES (0, '1.0', 1) ON CONFLICT (a) DO UPDATE SET c = 'x' || excluded.b;
