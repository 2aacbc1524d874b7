-- Read through a NOCASE index, two WITHOUT ROWID keys that differ in case became one.
-- Restated from https://www.sqlite.org/src/tktview/3182d3879020ef3b2e6db56be2470a0266d3c773
-- wrong-on: 3.28.0
CREATE TABLE letter(ch TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE INDEX letter_ci ON letter(ch COLLATE NOCASE);
INSERT INTO letter VALUES('Q'),('q');
-- expect: 'Q'
-- expect: 'q'
SELECT ch FROM letter;
