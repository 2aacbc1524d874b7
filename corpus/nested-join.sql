-- A parenthesised join on the right of an outer join is computed first (lang_select.html).
CREATE TABLE class(id INT, room TEXT);
CREATE TABLE pupil(class INT, name TEXT);
CREATE TABLE prize(name TEXT, year INT);
INSERT INTO class VALUES (1, 'x'), (2, 'y');
INSERT INTO pupil VALUES (1, 'a'), (2, 'b');
INSERT INTO prize VALUES ('a', 2001), ('c', 2002);
-- expect-plan: MATERIALIZE
SELECT room, year FROM class LEFT JOIN (pupil NATURAL JOIN prize) ON pupil.class = id;
