-- Outside a transaction, a statement gives up its locks when it ends (lang_transaction.html). An
-- UPDATE that an R-tree turns down keeps its read lock, and no other connection can write.
.open data.db
CREATE TABLE t(a);
CREATE VIRTUAL TABLE r USING rtree(id, low, high);
INSERT INTO r VALUES (1, 0, 0);
-- expect-error: constraint failed
UPDATE r SET id = 1, low = 1;
.connection 1
.open data.db
INSERT INTO t VALUES (1);
-- expect: 1
SELECT count(*) FROM t;
