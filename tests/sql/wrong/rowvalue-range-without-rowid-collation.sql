-- A row-value range on a WITHOUT ROWID table lost the collation of the field outside the key.
-- Restated from case 4.1 of SQLite's test/rowvalueA.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/7a308e933d
-- wrong-on: 3.52.0
CREATE TABLE word(stem PRIMARY KEY, tail COLLATE NOCASE) WITHOUT ROWID;
INSERT INTO word VALUES('k','d');
-- expect: 'k', 'd'
SELECT stem, tail FROM word WHERE (stem, tail)<=('k','M');
