-- A partial index's GLOB changed the type of the value being stored, which corrupted the index.
-- Restated from https://sqlite.org/src/tktview?name=a9efb42811
-- wrong-on: 3.28.0 3.30.1
CREATE TABLE pat(p);
CREATE INDEX pat_self ON pat(7) WHERE p GLOB p;
INSERT INTO pat VALUES(3);
CREATE UNIQUE INDEX pat_one ON pat(7);
REPLACE INTO pat VALUES(3);
-- expect: 'ok'
PRAGMA integrity_check;
