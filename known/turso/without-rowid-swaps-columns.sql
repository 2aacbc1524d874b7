-- A WITHOUT ROWID table whose key is not first mixes up its columns.
-- engine: turso
CREATE TABLE t1(b TEXT, c, PRIMARY KEY(c)) WITHOUT ROWID;
INSERT INTO t1 VALUES (1, 1);
-- expect: '1', 1
SELECT * FROM t1;
