-- A WITHOUT ROWID table is its primary key's index, and other indexes end in that key
-- (withoutrowid.html).
CREATE TABLE word_count(book INT, word TEXT, n INT, PRIMARY KEY(book, word DESC)) WITHOUT ROWID;
CREATE INDEX word_count_n ON word_count(n);
INSERT INTO word_count VALUES (1, 'a', 3), (1, 'b', 3), (2, 'a', NULL);
-- expect-plan: PRIMARY KEY (book=? AND word<?)
SELECT n FROM word_count WHERE book = 1 AND word < 'b';
-- expect-plan: COVERING INDEX word_count_n (n=? AND book=?)
SELECT word FROM word_count WHERE n = 3 AND book = 1;
-- expect-plan: word_count_n (n=?)
UPDATE word_count SET book = book + 5 WHERE n = 3;
