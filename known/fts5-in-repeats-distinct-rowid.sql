-- DISTINCT removes duplicate rows (lang_select.html). A row that two searches of an IN both find
-- comes twice, because the rowid is taken to be distinct already.
CREATE VIRTUAL TABLE t USING fts5(a, b);
INSERT INTO t VALUES ('x', 'y');
-- expect: 1
SELECT DISTINCT rowid FROM t WHERE t IN ('x', 'y');
