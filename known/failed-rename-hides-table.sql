-- A statement that fails changes nothing (lang_conflict.html). After this RENAME has failed inside
-- a transaction, the name finds the attached table, and no longer the one in main.
-- min-version: 3.33.0
ATTACH '' AS aux;
CREATE TABLE t(a);
CREATE TABLE aux.t(a);
INSERT INTO main.t VALUES (1);
CREATE TEMP TRIGGER r BEFORE INSERT ON t BEGIN UPDATE t SET a = 2 FROM aux.t; END;
BEGIN;
ALTER TABLE t RENAME TO u;
-- expect: 1
SELECT count(*) FROM t;
