-- In a UTF-16 database, an index orders text by its UTF-16 bytes (datatype3.html).
PRAGMA encoding = 'UTF-16le';
CREATE TABLE term(word TEXT UNIQUE, lang INT);
INSERT INTO term VALUES ('zoo', 1), ('été', 2), ('łan', 3), ('', 4);
-- expect-plan: (word>?)
SELECT lang FROM term WHERE word > 'a' ORDER BY word;
