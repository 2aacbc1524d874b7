-- ON DELETE CASCADE takes a TEMP table of the child's name for the child.
-- Restated from https://sqlite.org/forum/forumpost/636bd0180a
-- wrong-on: 3.52.0
PRAGMA foreign_keys = ON;
CREATE TABLE p(k PRIMARY KEY);
CREATE TABLE c(k REFERENCES p ON DELETE CASCADE);
CREATE TEMP TABLE c(k);
INSERT INTO p VALUES (1);
INSERT INTO temp.c VALUES (1);
DELETE FROM p;
-- expect: 1
SELECT k FROM temp.c;
