-- NEW is the row that is being written (lang_createtrigger.html). Its generated column is computed
-- from NULL, if the trigger does not name the column that it depends on.
-- min-version: 3.31.0
CREATE TABLE t(a, b, c AS (b));
CREATE TABLE log(c);
INSERT INTO t VALUES (1, 2);
CREATE TRIGGER r BEFORE UPDATE ON t BEGIN INSERT INTO log VALUES (new.c); END;
UPDATE t SET a = 3;
-- expect: 2
SELECT c FROM log;
