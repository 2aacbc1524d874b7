-- An R-tree's first column is its integer key (rtree.html), and rowid reads it. An UPDATE of that
-- name succeeds and does nothing.
CREATE VIRTUAL TABLE box USING rtree(id, low, high);
INSERT INTO box VALUES (7, 1, 2);
UPDATE box SET rowid = 9;
-- expect: 9
SELECT id FROM box;
