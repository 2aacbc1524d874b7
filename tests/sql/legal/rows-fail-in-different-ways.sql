-- One row is no integer, which aborts. The other fires a trigger that fails halfway, and FAIL keeps
-- that half. SQL does not say which row comes first.
-- excused-as: write-order
CREATE TABLE target(a INTEGER PRIMARY KEY);
CREATE TABLE source(a UNIQUE, c);
INSERT INTO source VALUES (1, 'A'), (NULL, NULL);
CREATE INDEX by_c ON source(c);
CREATE TRIGGER clash BEFORE INSERT ON target BEGIN UPDATE source SET a = 0; END;
INSERT OR FAIL INTO target SELECT c FROM source;
SELECT * FROM source;
