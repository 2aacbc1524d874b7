-- An index is used without its first column, which has few values (optoverview.html).
CREATE TABLE person(role TEXT, height INT, name TEXT);
CREATE INDEX person_role ON person(role, height);
INSERT INTO person VALUES ('pupil', 150, 'a'), ('pupil', 180, 'b'), ('tutor', 180, 'c'), (NULL, 190, 'd');
ANALYZE;
UPDATE sqlite_stat1 SET stat = '10000 5000 2';
ANALYZE sqlite_master;
-- expect-plan: ANY(role) AND height=?
SELECT name FROM person WHERE height = 180;
-- expect-plan: ANY(role) AND height>?
SELECT role FROM person WHERE height BETWEEN 185 AND 200;
