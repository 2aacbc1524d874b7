-- Where the R-tree wrongly keeps its lock, the last INSERT meets it. That INSERT breaks a rule, so
-- no report may say that it should succeed.
-- excused-as: nothing
.open data.db
CREATE TABLE t(a CHECK (a > 0));
CREATE VIRTUAL TABLE r USING rtree(id, low, high);
INSERT INTO r VALUES (1, 0, 0);
-- expect-error: constraint failed
UPDATE r SET id = 1, low = 1;
.connection 1
.open data.db
-- expect-error: constraint failed
INSERT OR FAIL INTO t VALUES (1), (0);
