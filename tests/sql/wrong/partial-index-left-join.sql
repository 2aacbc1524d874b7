-- WHERE justified a partial index on the right of a LEFT JOIN, which then made up a NULL row.
-- Restated from https://www.sqlite.org/src/tktview?name=7f39060a24
-- wrong-on: 3.28.0 3.30.1
CREATE TABLE book(title);
CREATE TABLE loan(back);
CREATE INDEX loan_open ON loan(2) WHERE back IS NULL;
INSERT INTO book VALUES('t');
INSERT INTO loan VALUES(31);
-- expect: no rows
SELECT title, back FROM book LEFT JOIN loan WHERE back IS NULL;
