-- A child key with a NULL in it needs no parent (foreignkeys.html). If the parent key names one
-- column twice, only the first child column is looked at.
PRAGMA foreign_keys = ON;
CREATE TABLE p(k);
CREATE UNIQUE INDEX i ON p(k, k);
CREATE TABLE c(a, b, FOREIGN KEY(a, b) REFERENCES p(k, k));
INSERT INTO c VALUES (1, NULL);
-- expect: 1
SELECT count(*) FROM c;
