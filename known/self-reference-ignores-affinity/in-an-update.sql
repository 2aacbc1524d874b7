-- The parent key's affinity is applied to the child's value (foreignkeys.html). It is not when an
-- UPDATE makes a row its own parent.
PRAGMA foreign_keys = ON;
CREATE TABLE t(id INTEGER PRIMARY KEY, boss TEXT REFERENCES t) WITHOUT ROWID;
INSERT INTO t VALUES (3, NULL);
UPDATE t SET boss = 3;
-- expect: '3'
SELECT boss FROM t;
