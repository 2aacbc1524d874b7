-- Triggers make a view writable and keep a second table in step (lang_createtrigger.html).
-- min-version: 3.36.0
CREATE TABLE client(id INTEGER PRIMARY KEY, town TEXT);
CREATE TABLE moves(id INT, was TEXT);
CREATE VIEW address AS SELECT id, town FROM client;
CREATE TRIGGER address_set INSTEAD OF UPDATE OF town ON address
BEGIN UPDATE client SET town = new.town WHERE id = old.id; END;
CREATE TRIGGER client_moved AFTER UPDATE ON client WHEN old.town IS NOT new.town
BEGIN INSERT INTO moves VALUES (old.id, old.town); END;
INSERT INTO client VALUES (1, 'x'), (2, 'y'), (3, NULL);
-- expect-plan: SEARCH client USING INTEGER PRIMARY KEY (rowid>?)
UPDATE address SET town = 'y' WHERE id > 1;
SELECT * FROM moves WHERE was IS NULL;
