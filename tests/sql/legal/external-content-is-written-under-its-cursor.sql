-- The index reads its content by a query of its own (fts5.html), which may or may not see the rows
-- that are written meanwhile (isolation.html).
-- excused-as: write-order
CREATE TABLE page(title UNIQUE, body);
CREATE VIRTUAL TABLE words USING fts5(title, body, content=page);
INSERT INTO page VALUES ('first', 'two words');
-- expect-error: UNIQUE constraint failed
INSERT INTO page SELECT 'copy', body FROM words;
