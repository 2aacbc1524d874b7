-- A name means the nearest table that has it, here the table "new". Within a subquery the trigger's
-- row takes it instead. No page gives the order, so this is arguable.
CREATE TABLE new(a);
INSERT INTO new VALUES (1);
CREATE TABLE log(a);
CREATE TABLE t(a);
CREATE TRIGGER r BEFORE INSERT ON t BEGIN INSERT INTO log SELECT (SELECT new.a) FROM new; END;
INSERT INTO t VALUES (2);
-- expect: 1
SELECT a FROM log;
