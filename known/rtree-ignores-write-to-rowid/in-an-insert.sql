-- The row gets a fresh key, and not the one that is given.
CREATE VIRTUAL TABLE box USING rtree(id, low, high);
INSERT INTO box(rowid, low, high) VALUES (7, 1, 2);
-- expect: 7
SELECT id FROM box;
