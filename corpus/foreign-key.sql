-- Deleting a parent looks up its children through their index (foreignkeys.html).
PRAGMA foreign_keys = 1;
CREATE TABLE artist(id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE song(title TEXT, artist INT REFERENCES artist ON DELETE CASCADE ON UPDATE SET NULL);
CREATE INDEX song_artist ON song(artist);
INSERT INTO artist VALUES (1, 'a'), (2, 'b');
INSERT INTO song VALUES ('x', 1), ('y', 2), ('z', NULL);
-- expect-plan: song_artist (artist=?)
DELETE FROM artist WHERE name = 'a';
-- expect-plan: song_artist (artist=?)
UPDATE artist SET id = 5 WHERE id = 2;
