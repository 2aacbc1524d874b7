-- A trigger's body follows its table to the new name (lang_altertable.html), and goes on changing
-- the rows of the statement that fires it.
-- excused-as: nothing
CREATE TABLE early(a);
INSERT INTO early VALUES (1);
CREATE TRIGGER bump BEFORE INSERT ON early BEGIN UPDATE early SET a = a + 1; END;
ALTER TABLE early RENAME TO renamed;
INSERT INTO renamed VALUES (5);
-- expect: 7
SELECT sum(a) FROM renamed;
