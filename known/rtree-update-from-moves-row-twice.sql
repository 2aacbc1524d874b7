-- Where the join gives a row twice, UPDATE FROM uses one of them (lang_update.html). An R-tree's row
-- is given its new key twice, and collides with itself.
-- min-version: 3.33.0
CREATE VIRTUAL TABLE r USING rtree(id, low, high);
INSERT INTO r VALUES (0, 1, 1);
UPDATE r SET id = 1 FROM (VALUES (1), (2));
-- expect: 1
SELECT id FROM r;
