-- A LIKE pattern with a fixed prefix becomes a range on a NOCASE index (optoverview.html).
CREATE TABLE city(name TEXT COLLATE NOCASE, size INT);
CREATE INDEX city_name ON city(name);
INSERT INTO city VALUES ('Oslo', 1), ('OSAKA', 2), ('os_', 3), ('Zagreb', 4), (NULL, 5);
-- expect-plan: city_name (name>? AND name<?)
SELECT size FROM city WHERE name LIKE 'os%';
-- expect-plan: city_name (name>? AND name<?)
SELECT size FROM city WHERE name LIKE 'os/_%' ESCAPE '/';
