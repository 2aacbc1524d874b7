-- A statement that meets an I/O error fails (rescode.html). FTS4's merge can succeed, and leave the
-- index malformed.
.open data.db
PRAGMA cache_size = 1;
CREATE VIRTUAL TABLE f USING fts4(a, b, matchinfo=fts3);
INSERT INTO f VALUES (1, 1);
INSERT INTO f VALUES (1, 1);
INSERT INTO f(f) VALUES ('merge=1,2');
INSERT INTO f VALUES (1, 1);
DELETE FROM f WHERE rowid = 1;
INSERT INTO f(f) VALUES ('merge=1,2');
