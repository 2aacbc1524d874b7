-- An UPDATE of an R-tree's rowid succeeds and changes nothing.
-- Restated from https://sqlite.org/bugs/forumpost/1783a82ae4
-- wrong-on: 3.52.0 3.54.1
CREATE VIRTUAL TABLE r USING rtree(id, low, high);
INSERT INTO r VALUES (1, 2, 3);
UPDATE r SET rowid = 9;
-- expect: 9
SELECT id FROM r;
