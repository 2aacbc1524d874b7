-- A search sees the rows of its own transaction (fts5.html). With tokendata and a prefix index, a
-- prefix and then a word read a list of segments that has been replaced in between.
-- min-version: 3.45.0
CREATE VIRTUAL TABLE f USING fts5(a, prefix=2, tokendata=1);
INSERT INTO f VALUES ('c abd');
BEGIN;
INSERT INTO f VALUES ('abd e');
-- expect: (1), (2)
SELECT rowid FROM f WHERE f MATCH 'ab* OR c';
