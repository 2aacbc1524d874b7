-- The parent key's affinity is applied to the child's value (foreignkeys.html). The check does that
-- and the action does not, so the child is left, and the DELETE fails.
PRAGMA foreign_keys = ON;
CREATE TABLE p(a REAL UNIQUE);
CREATE TABLE c(b TEXT REFERENCES p(a) ON DELETE SET NULL);
INSERT INTO p VALUES (2);
INSERT INTO c VALUES (2);
DELETE FROM p;
-- expect: NULL
SELECT b FROM c;
