-- An UPDATE that leaves every child with its parent succeeds (foreignkeys.html). It fails where the
-- key belongs to a row that is its own parent and also another's, although the key keeps its value.
PRAGMA foreign_keys = ON;
CREATE TABLE t(id UNIQUE, boss REFERENCES t(id), pay);
INSERT INTO t VALUES (1, 1, 0), (2, 1, 0);
UPDATE t SET id = id, pay = 5;
-- expect: 10
SELECT sum(pay) FROM t;
