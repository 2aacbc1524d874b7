-- highlight() marks a word that stands only after NOT.
-- Restated from https://sqlite.org/bugs/forumpost/5cffabd8e9
-- wrong-on: 3.52.0 3.54.1
CREATE VIRTUAL TABLE f USING fts5(x);
INSERT INTO f VALUES ('two three');
-- expect: 'two [three]'
SELECT highlight(f, 0, '[', ']') FROM f WHERE f MATCH '(one NOT two) OR three';
