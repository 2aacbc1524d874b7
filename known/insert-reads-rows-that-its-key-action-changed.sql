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
-- The same goes for a trigger that an upsert fires.
CREATE TABLE source(a);
INSERT INTO source VALUES (1), (1);
CREATE TABLE target(a UNIQUE);
INSERT INTO target VALUES (1);
CREATE TRIGGER clear BEFORE UPDATE ON target BEGIN DELETE FROM source; END;
INSERT INTO target SELECT * FROM source WHERE 1 ON CONFLICT(a) DO UPDATE SET a = 1;
-- expect: 2
SELECT changes();
