-- Filling a Bloom filter read an indexed expression from a cursor that pointed nowhere.
-- Restated from case 4.4 of SQLite's test/bloom1.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/d47a0e8e3a
-- wrong-on: 3.41.1
CREATE TABLE root(r TEXT);
CREATE TABLE twig(t INT);
CREATE TABLE bud(size REAL);
INSERT INTO root VALUES('r');
INSERT INTO twig VALUES('e'),('f'),('g'),('h'),(NULL);
INSERT INTO bud VALUES(2);
CREATE INDEX root_never ON root(r IS FALSE) WHERE false;
ANALYZE;
CREATE INDEX bud_const ON bud(true IN ());
-- expect: 'r', NULL, 2.0
SELECT r, t, size FROM root LEFT JOIN twig LEFT JOIN bud ON (t NOTNULL)=(size IN ()) WHERE size;
