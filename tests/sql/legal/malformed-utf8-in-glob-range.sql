-- GLOB and an index range may disagree on text that is not UTF-8 (invalidutf.html).
-- excused-as: malformed-text
CREATE TABLE word(body TEXT);
INSERT INTO word VALUES (CAST(x'61e083a9' AS TEXT));
CREATE INDEX word_body ON word(body);
SELECT hex(body) FROM word WHERE body GLOB 'aé*';
