-- The parent key's affinity is applied to the child's value (foreignkeys.html). It is not when a new
-- row is its own parent.
PRAGMA foreign_keys = ON;
CREATE TABLE t(id TEXT UNIQUE, boss REFERENCES t(id));
INSERT INTO t VALUES (1, 1);
-- expect: 1
SELECT count(*) FROM t;
