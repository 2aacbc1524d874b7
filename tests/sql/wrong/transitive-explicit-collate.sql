-- A term with COLLATE NOCASE was copied to an equal column without it.
-- Restated from case 1010 of SQLite's test/transitive1.test (3.53.4)
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1 3.50.4 3.51.2 3.52.0
CREATE TABLE lhs(w TEXT);
CREATE TABLE rhs(v TEXT);
INSERT INTO lhs VALUES('elm'),('ELM');
INSERT INTO rhs VALUES('elm'),('ELM');
-- expect: 'elm', 'elm'
-- expect: 'ELM', 'ELM'
SELECT w, v FROM lhs CROSS JOIN rhs WHERE w=v AND v COLLATE NOCASE='ELM';
