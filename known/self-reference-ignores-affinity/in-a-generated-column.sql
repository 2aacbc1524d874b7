-- The parent key's affinity is applied to the child's value (foreignkeys.html). It is not when a
-- generated column makes a new row its own parent.
PRAGMA foreign_keys = ON;
CREATE TABLE t(id TEXT PRIMARY KEY, boss REFERENCES t AS (1));
INSERT INTO t VALUES (1);
-- expect: 1
SELECT count(*) FROM t;
