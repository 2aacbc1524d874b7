-- An upsert finds its conflict through the index that its target names (lang_upsert.html).
-- min-version: 3.36.0
CREATE TABLE tally(word TEXT PRIMARY KEY, n INT DEFAULT 1, code INT UNIQUE);
CREATE TABLE seen(word TEXT, code INT);
CREATE INDEX seen_code ON seen(code);
INSERT INTO tally VALUES ('a', 1, 1), ('b', 5, 2);
INSERT INTO seen VALUES ('a', 7), ('c', 2), ('d', 9);
-- expect-plan: seen_code (code>?)
INSERT INTO tally(word, code) SELECT word, code FROM seen WHERE code > 0
ON CONFLICT(word) DO UPDATE SET n = n + excluded.n WHERE n < 5 ON CONFLICT DO NOTHING RETURNING word, n;
