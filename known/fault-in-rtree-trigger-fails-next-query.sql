-- A statement that fills the disk is undone, and the connection goes on (lang_transaction.html). If
-- its trigger writes to an R-tree, the next query fails too, although the disk has room again.
.open data.db
PRAGMA cache_size = 1;
CREATE TABLE t(a, b);
INSERT INTO t(a) VALUES (printf('%4500d', 0));
CREATE VIRTUAL TABLE r USING rtree(id, low, high);
CREATE TRIGGER note BEFORE UPDATE ON t BEGIN INSERT INTO r SELECT 1, 1, 1; END;
UPDATE t SET b = 1;
