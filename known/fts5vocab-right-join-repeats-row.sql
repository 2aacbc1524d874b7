-- RIGHT JOIN adds only the rows that match none (lang_select.html). It tells them by their rowids,
-- which fts5vocab counts from wherever each search starts.
-- min-version: 3.39.0
CREATE VIRTUAL TABLE t USING fts5(a);
INSERT INTO t VALUES ('x y');
CREATE VIRTUAL TABLE terms USING fts5vocab(t, row);
-- expect: ('x', 'x'), ('y', 'y')
SELECT l.term, r.term FROM terms AS l RIGHT JOIN terms AS r USING (term);
