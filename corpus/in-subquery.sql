-- IN reads an index, the rowids or a list that it builds once (eqp.html).
CREATE TABLE guest(id INTEGER PRIMARY KEY, name TEXT UNIQUE, age INT);
CREATE TABLE door(name TEXT, age INT);
INSERT INTO guest VALUES (1, 'a', 30), (2, NULL, 1), (3, 'c', NULL);
INSERT INTO door VALUES ('a', 1), ('b', 30), (NULL, NULL);
-- expect-plan: FOR IN-OPERATOR
SELECT name, name NOT IN (SELECT name FROM guest), age IN (SELECT id FROM guest) FROM door;
-- expect-plan: LIST SUBQUERY
SELECT id FROM guest WHERE name IN (SELECT name FROM door WHERE age > 0);
-- expect-plan: CORRELATED LIST SUBQUERY
SELECT id FROM guest WHERE age NOT IN (SELECT age FROM door WHERE door.name <> guest.name);
