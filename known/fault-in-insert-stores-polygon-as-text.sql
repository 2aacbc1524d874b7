-- Geopoly stores a polygon in its binary form (geopoly.html). If memory runs out while it converts
-- one, it stores the text and reports success.
.open data.db
CREATE VIRTUAL TABLE g USING geopoly(a);
INSERT INTO g VALUES ('[[2,0],[3,0],[2,4],[2,0]]', 1);
