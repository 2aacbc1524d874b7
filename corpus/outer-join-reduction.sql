-- An outer join becomes an inner one when WHERE rejects its NULL rows (optoverview.html).
-- min-version: 3.44.2
CREATE TABLE owner(id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE pet(owner INT, legs INT);
INSERT INTO owner VALUES (1, 'a'), (2, 'b');
INSERT INTO pet VALUES (1, 4), (1, NULL), (3, 2);
-- expect-no-plan: LEFT-JOIN
SELECT name, legs FROM owner LEFT JOIN pet ON pet.owner = id WHERE legs + 1 > 2;
-- expect-plan: LEFT-JOIN
SELECT name, legs FROM owner LEFT JOIN pet ON pet.owner = id WHERE legs IS NOT 4;
-- expect-no-plan: RIGHT-JOIN
SELECT name, legs FROM owner FULL JOIN pet ON pet.owner = id WHERE name > '';
