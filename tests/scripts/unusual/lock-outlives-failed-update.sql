-- A bug of SQLite's that needs a file of the user's own naming, and two connections.
.open data.db
CREATE TABLE t(a);
CREATE VIRTUAL TABLE r USING rtree(id, low, high);
INSERT INTO r VALUES (1, 0, 0);
UPDATE r SET id = 1, low = 1;
.connection 1
.open data.db
INSERT INTO t VALUES (1);
SELECT count(*) FROM t;
