-- about: a reader keeps its cached pages although the log has grown
-- function: pagerBeginReadTransaction
-- find: || changed
-- replace: || 0
-- seen-by: model, query
.open data.db
PRAGMA journal_mode = wal;
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
.connection 1
.open data.db
UPDATE t SET a = 2;
.connection 0
SELECT a FROM t;
