-- A FULL JOIN further right took the affinity from a NATURAL JOIN's comparison.
-- Restated from case 14.1.2 of SQLite's test/joinH.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/5028c785b6
-- wrong-on: 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1
CREATE TABLE nums(id INT);
CREATE TABLE gap(id BLOB);
CREATE TABLE raw(id BLOB);
CREATE TABLE extra(memo);
INSERT INTO nums VALUES(4);
INSERT INTO raw VALUES('4');
-- expect: 4, NULL
SELECT id, memo FROM nums NATURAL LEFT JOIN gap NATURAL JOIN raw FULL JOIN extra ON 1;
