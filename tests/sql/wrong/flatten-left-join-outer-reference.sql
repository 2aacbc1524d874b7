-- An outer column, selected by the right side of a LEFT JOIN, kept its value in the NULL row.
-- Restated from case 10.2 of SQLite's test/join2.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/26387ea7ef
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1
CREATE TABLE top(n INTEGER);
CREATE TABLE lt(l TEXT);
CREATE TABLE rt(r TEXT);
INSERT INTO top VALUES(6);
INSERT INTO lt VALUES('l');
INSERT INTO rt VALUES('r');
-- expect: NULL
SELECT (SELECT 'hit' FROM lt LEFT JOIN (SELECT n AS echo FROM rt) ON echo=99 WHERE echo OR 0) FROM top;
