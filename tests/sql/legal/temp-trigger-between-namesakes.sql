-- A TEMP trigger that names no schema may move to a namesake of its table whenever SQLite reads the
-- schema again (lang_createtrigger.html).
-- excused-as: not-modelled
CREATE TABLE log(a);
CREATE TABLE t(a);
CREATE TEMP TRIGGER r AFTER INSERT ON t BEGIN INSERT INTO log VALUES (1); END;
CREATE TEMP TABLE t AS SELECT 1 + 1;
INSERT INTO temp.t VALUES (1);
INSERT INTO main.t VALUES (1);
SELECT count(*) FROM log;
