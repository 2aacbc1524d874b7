-- The parent key's affinity is applied to the child's value (foreignkeys.html), so 1 is a child of
-- '1'. The DELETE does not find it, and leaves an orphan.
PRAGMA foreign_keys = ON;
CREATE TABLE p(a TEXT PRIMARY KEY);
CREATE TABLE c(b REFERENCES p);
INSERT INTO p VALUES (1);
INSERT INTO c VALUES (1);
-- expect-error: FOREIGN KEY constraint failed
DELETE FROM p;
