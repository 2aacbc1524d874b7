-- Every spelling of a path names the same file, for the disk and for the model.
.open a.db
CREATE TABLE t(a);
.open ./a.db
-- expect: 1
SELECT count(*) FROM sqlite_master;
.connection 1
.open file:folder/..//%61.db
INSERT INTO t VALUES (1);
.connection 0
-- expect: 1
SELECT a FROM t;
.open ../a.db
-- expect: 0
SELECT count(*) FROM sqlite_master;
