-- likelihood() and its kin steer the planner and change no value (queryplanner-ng.html).
CREATE TABLE album(year INT, label INT, title TEXT);
CREATE INDEX album_year ON album(year);
CREATE INDEX album_label ON album(label);
INSERT INTO album VALUES (1990, 1, 'a'), (1990, 2, 'b'), (2000, 1, NULL);
-- expect-plan: album_year (year=?)
SELECT title FROM album WHERE likelihood(year = 1990, 0.000001) AND likely(label = 1);
