-- ABORT undoes the whole statement (lang_conflict.html). In a transaction, UPDATE FROM on an R-tree
-- leaves the rows that it changed before the one that failed.
-- min-version: 3.33.0
CREATE VIRTUAL TABLE r USING rtree(id, low, high);
INSERT INTO r VALUES (0, 1, 1), (1, 5, 6);
BEGIN;
UPDATE r SET high = 2 FROM (SELECT 1);
-- expect: 1.0
SELECT high FROM r WHERE id = 0;
