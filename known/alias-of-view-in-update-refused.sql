-- The target of an UPDATE may have an alias (lang_update.html). If it is a view, WHERE cannot use it.
CREATE TABLE log(n);
CREATE VIEW v AS SELECT 1 AS c;
CREATE TRIGGER g INSTEAD OF UPDATE ON v BEGIN INSERT INTO log VALUES (new.c); END;
-- expect: no rows
UPDATE v AS target SET c = 2 WHERE target.c;
