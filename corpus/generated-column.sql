-- Generated columns can be indexed, whether stored or not (gencol.html).
-- min-version: 3.31.1
CREATE TABLE tile(width INT, height INT, area INT AS (width * height), shape TEXT AS (width || 'x' || height) STORED);
CREATE INDEX tile_area ON tile(area, shape);
INSERT INTO tile VALUES (2, 3), (3, 2), (1, NULL);
-- expect-plan: tile_area (area=?)
UPDATE tile SET width = width + 1 WHERE area = 6 AND height = 3;
-- expect-plan: tile_area (area>?)
SELECT shape FROM tile WHERE area > 5;
