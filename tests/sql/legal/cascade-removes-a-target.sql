-- The cascade reaches a matching row first, and such rows do not count as changes
-- (c3ref/changes.html, foreignkeys.html).
-- excused-as: nothing
PRAGMA reverse_unordered_selects = ON;
PRAGMA foreign_keys = ON;
CREATE TABLE node(id INTEGER PRIMARY KEY, up INTEGER REFERENCES node ON DELETE CASCADE);
INSERT INTO node VALUES (1, NULL), (2, 1);
DELETE FROM node WHERE id > 0;
-- expect: no rows
SELECT id FROM node;
