-- Each scan of an fts5vocab table numbers its rows from 1, so an OR takes two terms for one.
-- Restated from https://sqlite.org/bugs/forumpost/d29f636f37
-- wrong-on: 3.52.0 3.54.1
CREATE VIRTUAL TABLE f USING fts5(x);
INSERT INTO f VALUES ('b d f');
CREATE VIRTUAL TABLE v USING fts5vocab(f, 'row');
-- expect: ('b'), ('f')
SELECT term FROM v WHERE term = 'b' OR term > 'e';
