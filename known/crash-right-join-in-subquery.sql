-- A segmentation fault in a release build, and the assertion pC!=0 in a debug one: an indexed
-- expression under nested RIGHT JOINs is read from a cursor that is not open.
-- min-version: 3.40.0
-- needs-build: address
CREATE TABLE t(a);
CREATE TABLE u(b REAL);
CREATE INDEX i ON u(b, -b);
INSERT INTO u VALUES (NULL);
SELECT * FROM t RIGHT JOIN u
WHERE 1 IN (SELECT 1 FROM u RIGHT JOIN u AS v ON v.b = a WHERE -v.b AND v.b = 1);
