-- A statement that runs out of memory fails (malloc.html). FTS4's merge can succeed, and lose what
-- its transaction had written.
.open data.db
CREATE VIRTUAL TABLE f USING fts4(a, b, matchinfo=fts3);
INSERT INTO f VALUES (1, 1);
INSERT INTO f VALUES (1, 1);
BEGIN;
INSERT INTO f DEFAULT VALUES;
INSERT INTO f(f) VALUES ('merge=1,2');
