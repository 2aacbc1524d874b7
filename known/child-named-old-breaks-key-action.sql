-- ON DELETE CASCADE deletes the children of the deleted parent (foreignkeys.html). If their table
-- is named old, the action reads the parent's key from it, and deletes another parent's child.
PRAGMA foreign_keys = ON;
CREATE TABLE parent(id INTEGER PRIMARY KEY);
CREATE TABLE old(id, parent REFERENCES parent ON DELETE CASCADE);
INSERT INTO parent VALUES (1), (2);
INSERT INTO old VALUES (2, 2);
DELETE FROM parent WHERE id = 1;
-- expect: 2, 2
SELECT * FROM old;
