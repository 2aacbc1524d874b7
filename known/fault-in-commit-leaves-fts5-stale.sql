-- A statement that fails is undone (lang_transaction.html). After an I/O error, the file is as it
-- was, but the same connection finds the index malformed.
.open data.db
PRAGMA cache_size = 1;
CREATE VIRTUAL TABLE f USING fts5(a);
INSERT INTO f DEFAULT VALUES;
