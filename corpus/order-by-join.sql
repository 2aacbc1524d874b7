-- The order comes from nested loops, since the outer one is unique (queryplanner-ng.html).
CREATE TABLE disc(id INTEGER PRIMARY KEY, title TEXT UNIQUE NOT NULL);
CREATE TABLE track(disc INT, num INT, name TEXT, UNIQUE(disc, num));
INSERT INTO disc VALUES (1, 'z'), (2, 'y');
INSERT INTO track VALUES (1, 2, 'a'), (1, 1, 'b'), (2, 1, 'c');
-- expect-no-plan: TEMP B-TREE
SELECT name FROM disc CROSS JOIN track ON track.disc = id ORDER BY title, num DESC;
