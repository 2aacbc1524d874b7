-- A statement that runs out of memory fails (malloc.html). This one can succeed, and leave a
-- deleted row's terms in the index.
.open data.db
CREATE VIRTUAL TABLE f USING fts5(a, b);
INSERT INTO f VALUES (NULL, 1);
DELETE FROM f;
