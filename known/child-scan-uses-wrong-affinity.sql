-- A child's value is compared under the parent key's affinity (foreignkeys.html). When a parent is
-- deleted, the child's affinity is applied instead, and another parent's child is taken for its own.
PRAGMA foreign_keys = ON;
CREATE TABLE parent(id UNIQUE);
CREATE TABLE child(id INT REFERENCES parent(id));
INSERT INTO parent VALUES (1), ('1');
INSERT INTO child VALUES (1);
DELETE FROM parent WHERE id = '1';
-- expect: 1
SELECT count(*) FROM parent;
