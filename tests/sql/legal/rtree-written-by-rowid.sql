-- An R-tree ignores a value that is written to the name rowid. No page says that it is the key.
-- excused-as: not-modelled
CREATE VIRTUAL TABLE box USING rtree(id, low, high);
INSERT INTO box(rowid, low, high) VALUES (7, 1, 2);
UPDATE box SET rowid = 9;
