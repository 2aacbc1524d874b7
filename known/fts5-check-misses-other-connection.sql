-- integrity_check finds nothing in a sound database (pragma.html). It reports a bad FTS5 checksum
-- once another connection has written to the table.
.open "shared.db"
CREATE VIRTUAL TABLE t USING fts5(a);
SELECT * FROM t;
.connection 1
.open "shared.db"
INSERT INTO t(rowid, a) VALUES (1, 1);
.connection 0
REINDEX;
-- expect: 'ok'
PRAGMA integrity_check;
