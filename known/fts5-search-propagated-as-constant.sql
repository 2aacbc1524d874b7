-- On an FTS5 table's own column, = is a search (fts5.html). The first one's text is carried into
-- the second as if it were the column's value.
CREATE VIRTUAL TABLE t USING fts5(a, b);
INSERT INTO t VALUES ('x', 'y');
-- expect: 1
SELECT count(*) FROM t WHERE t = 'x' AND t = 'y';
