-- A deferred foreign key fails a COMMIT only while a row breaks it (foreignkeys.html). This row was
-- refused for its other key, yet it is still counted.
PRAGMA foreign_keys = 1;
CREATE TABLE parent(a PRIMARY KEY);
CREATE TABLE child(b REFERENCES parent, c REFERENCES parent DEFERRABLE INITIALLY DEFERRED);
BEGIN;
INSERT INTO child VALUES (1, 1);
COMMIT;
-- expect-error: no transaction is active
ROLLBACK;
