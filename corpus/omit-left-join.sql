-- A LEFT JOIN that can add neither rows nor columns is left out (optoverview.html).
CREATE TABLE film(title TEXT, studio INT);
CREATE TABLE studio(id INT UNIQUE, town TEXT);
INSERT INTO film VALUES ('a', 1), ('a', 2), ('b', NULL);
INSERT INTO studio VALUES (1, 'x'), (NULL, 'y'), (NULL, 'y');
-- expect-no-plan: studio
SELECT title FROM film LEFT JOIN studio ON id = film.studio;
-- expect-no-plan: studio
SELECT DISTINCT title FROM film LEFT JOIN studio ON town > title;
