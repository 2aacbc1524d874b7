-- A NOCASE column's term was copied to an equal BINARY column.
-- Restated from case transitive1-900 of SQLite's test/transitive1.test (3.53.4)
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1 3.50.4 3.51.2 3.52.0
CREATE TABLE exact(w TEXT);
CREATE TABLE loose(v TEXT COLLATE NOCASE);
INSERT INTO exact VALUES('oak');
INSERT INTO loose VALUES('oak');
-- expect: 'oak', 'oak'
SELECT w, v FROM exact CROSS JOIN loose WHERE w=v AND v='OAK';
