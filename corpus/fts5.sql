-- FTS5 takes MATCH, ranges on the rowid and their order (fts5.html).
-- min-version: 3.34.0
CREATE VIRTUAL TABLE note USING fts5(title, body);
INSERT INTO note VALUES ('tea', 'green tea leaves'), ('wood', 'green oak'), ('oak', NULL);
-- expect-plan: VIRTUAL TABLE INDEX
-- expect-plan: M2>
-- expect-no-plan: TEMP B-TREE
SELECT title FROM note WHERE note MATCH 'green OR oak' AND rowid > 1 ORDER BY rowid DESC;
-- expect-plan: M1
SELECT title FROM note WHERE body MATCH 'gr*' AND title <> 'tea';
