-- DISTINCT is redundant on a unique key, and cheap on an index (optoverview.html).
CREATE TABLE car(plate TEXT NOT NULL UNIQUE, make TEXT, doors INT);
CREATE INDEX car_make ON car(make);
INSERT INTO car VALUES ('p', 'x', 3), ('q', 'x', 3), ('r', NULL, 5), ('s', NULL, NULL);
-- expect-no-plan: TEMP B-TREE
SELECT DISTINCT doors, plate FROM car;
-- expect-no-plan: TEMP B-TREE
SELECT DISTINCT make FROM car;
-- expect-no-plan: TEMP B-TREE
SELECT count(DISTINCT make) FROM car;
-- expect-plan: TEMP B-TREE FOR DISTINCT
SELECT DISTINCT doors FROM car ORDER BY doors;
