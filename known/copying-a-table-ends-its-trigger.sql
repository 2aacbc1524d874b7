-- A trigger runs all its statements (lang_createtrigger.html). This one ends in silence after it
-- has copied a whole table into an empty one that has a UNIQUE constraint.
CREATE TABLE source(a UNIQUE);
CREATE TABLE copy(a UNIQUE);
CREATE TABLE log(a);
CREATE TABLE t(a);
CREATE TRIGGER r AFTER INSERT ON t BEGIN INSERT INTO copy SELECT * FROM source; INSERT INTO log VALUES (1); END;
INSERT INTO t VALUES (1);
-- expect: 1
SELECT count(*) FROM log;
