-- An R-Tree takes range terms on any of its coordinates, and lookups by id (rtree.html).
-- min-version: 3.31.1
CREATE VIRTUAL TABLE zone USING rtree(id, west, east, south, north);
CREATE TABLE spot(x REAL, y REAL);
INSERT INTO zone VALUES (1, 0, 10, 0, 10), (2, 5, 15, -5, 5.5), (3, 20, 20, 20, 20);
INSERT INTO spot VALUES (7, 3), (20, 20), (-1, 1);
-- expect-plan: VIRTUAL TABLE INDEX 2:B0D1
SELECT id, x FROM spot CROSS JOIN zone WHERE west <= x AND east >= x;
-- expect-plan: VIRTUAL TABLE INDEX 1:
SELECT north FROM zone WHERE id IN (2, 3);
