-- No rowid equals NULL (lang_expr.html). Beside a search, FTS5 drops a test of the rowid against
-- anything but an integer.
CREATE VIRTUAL TABLE t USING fts5(a, b);
INSERT INTO t VALUES ('x', 'y');
-- expect: 0
SELECT count(*) FROM t WHERE rowid = NULL AND t = 'x';
-- expect: 0
SELECT count(*) FROM t WHERE rowid = NULL AND t MATCH 'x';
