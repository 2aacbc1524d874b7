-- The parent key's affinity is applied to the child's value (foreignkeys.html). An integer that a
-- REAL key has rounded is looked up as it was.
PRAGMA foreign_keys = ON;
CREATE TABLE parent(id REAL UNIQUE);
CREATE TABLE child(id REFERENCES parent(id));
INSERT INTO parent VALUES (9007199254740993);
INSERT INTO child VALUES (9007199254740993);
-- expect: 1
SELECT count(*) FROM child;
