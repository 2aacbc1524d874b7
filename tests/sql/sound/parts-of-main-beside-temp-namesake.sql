-- A name that does not resolve has the schema read again. Main's index and trigger stay in main.
.open data.db
ATTACH '' AS aux;
CREATE TABLE t(a);
CREATE TABLE log(a);
CREATE INDEX i ON t(a);
CREATE TRIGGER r AFTER INSERT ON t BEGIN INSERT INTO log VALUES (new.a); END;
CREATE TEMP TABLE t(b);
CREATE TEMP VIEW v AS SELECT * FROM aux.t;
INSERT INTO temp.t VALUES (1);
INSERT INTO main.t VALUES (2);
.open data.db
-- expect: 2
SELECT a FROM log;
