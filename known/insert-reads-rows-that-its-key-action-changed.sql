-- An INSERT stores the rows that its SELECT returns (lang_insert.html). The second one is read after
-- a foreign key's action, which the first has set off, has changed it.
PRAGMA foreign_keys = ON;
CREATE TABLE p(a UNIQUE);
CREATE TABLE c(b REFERENCES p(a) ON DELETE SET NULL);
INSERT INTO p VALUES (3);
INSERT INTO c VALUES (3), (3);
INSERT OR REPLACE INTO p SELECT * FROM c;
-- expect: 3
SELECT a FROM p;
