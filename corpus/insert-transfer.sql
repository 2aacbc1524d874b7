-- INSERT ... SELECT * between like tables copies their records whole (changes.html, 3.3.14).
CREATE TABLE draft(id INTEGER PRIMARY KEY, body TEXT);
CREATE TABLE final(id INTEGER PRIMARY KEY, body TEXT);
INSERT INTO draft VALUES (1, 'a'), (2, NULL);
-- expect-no-plan: SCAN
INSERT INTO final SELECT * FROM draft;
SELECT id FROM final WHERE body = 'a';
