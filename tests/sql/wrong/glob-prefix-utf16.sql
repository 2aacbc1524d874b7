-- The index range for a GLOB prefix assumed UTF-8 in a UTF-16 database.
-- Restated from case like3-7.1 of SQLite's test/like3.test (3.53.4)
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0
PRAGMA encoding='UTF-16be';
CREATE TABLE glyph(g TEXT);
CREATE INDEX glyph_g ON glyph(g);
INSERT INTO glyph VALUES('タ');
-- expect: 'タ'
SELECT g FROM glyph WHERE g GLOB 'タ*';
