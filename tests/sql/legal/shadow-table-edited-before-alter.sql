-- An R-Tree whose shadow table was emptied by hand cannot be connected to again, as after an ALTER.
-- excused-as: not-modelled unsafe-pragma
CREATE VIRTUAL TABLE box USING rtree(id, lo, hi);
DELETE FROM box_node;
CREATE TABLE other(n);
ALTER TABLE other ADD m;
INSERT INTO other VALUES (1, 2);
SELECT n FROM other;
