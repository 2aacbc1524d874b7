-- fts5vocab reads the index itself, and aborts a statement that changes the index under it.
-- excused-as: nothing
CREATE VIRTUAL TABLE page USING fts5(body);
INSERT INTO page VALUES ('two words');
CREATE VIRTUAL TABLE terms USING fts5vocab(page, row);
-- expect-error: query aborted
INSERT OR REPLACE INTO page(rowid, body) SELECT 1, 'other' FROM terms;
