-- highlight() writes twice what two matched trigrams share.
-- Restated from https://sqlite.org/forum/forumpost/63735293ec
-- wrong-on: 3.34.0 3.41.1 3.42.0
CREATE VIRTUAL TABLE f USING fts5(x, tokenize=trigram);
INSERT INTO f VALUES ('abcdef');
-- expect: '[abcde]f'
SELECT highlight(f, 0, '[', ']') FROM f WHERE f MATCH 'abc AND cde';
