-- Each column of a child key must equal its column of the parent (foreignkeys.html). Where the
-- parent's key names a column twice, both are compared with the child's first.
PRAGMA foreign_keys = ON;
CREATE TABLE parent(k, UNIQUE(k, k));
INSERT INTO parent VALUES (1);
CREATE TABLE child(a, b, FOREIGN KEY(a, b) REFERENCES parent(k, k));
-- expect-error: FOREIGN KEY
INSERT INTO child VALUES (1, 0);
