-- about: a reader keeps its cached pages after another connection's commit
-- function: sqlite3PagerSharedLock
-- find: pager_reset(pPager);
-- replace: ;
-- seen-by: model, query
.open data.db
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
.connection 1
.open data.db
UPDATE t SET a = 2;
.connection 0
SELECT a FROM t;
