-- An R-tree keeps the sign of a zero, and a plain REAL column does not. No page promises either.
-- excused-as: undocumented
CREATE VIRTUAL TABLE box USING rtree(id, low, high);
INSERT INTO box VALUES (1, '-0', 1);
SELECT * FROM box;
