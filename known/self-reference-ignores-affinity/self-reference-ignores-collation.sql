-- A child is compared under the parent key's collation (foreignkeys.html). It is not when a new row
-- is its own parent.
PRAGMA foreign_keys = ON;
CREATE TABLE t(id COLLATE NOCASE UNIQUE, boss REFERENCES t(id));
INSERT INTO t VALUES ('A', 'a');
-- expect: 1
SELECT count(*) FROM t;
