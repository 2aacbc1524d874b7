-- EXISTS, run as a join, gave up after the first row of an OR, before the other term held.
-- Restated from case 14.1.2 of SQLite's test/existsexpr.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/c8b205720c
-- wrong-on: 3.51.2 3.52.0
CREATE TABLE staff(age INTEGER, boss INTEGER);
CREATE INDEX staff_boss ON staff(boss);
INSERT INTO staff VALUES(20,NULL),(50,NULL);
-- expect: 'yes'
SELECT 'yes' WHERE EXISTS (SELECT 1 FROM staff WHERE (boss IS NULL OR boss=4) AND +age>=40);
