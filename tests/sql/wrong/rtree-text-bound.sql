-- Text sorts after every number, but an R-Tree compared it as 0.
-- Restated from https://www.sqlite.org/src/tktview?name=a55ab6d97d
-- wrong-on: 3.28.0 3.30.1
CREATE VIRTUAL TABLE box USING rtree(bid, lo, hi);
INSERT INTO box VALUES(3,1,4);
-- expect: no rows
SELECT bid FROM box WHERE hi>='zz';
