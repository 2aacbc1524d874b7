-- A segmentation fault in a release build: an aggregate of no rows reads an indexed expression on
-- the right of a RIGHT JOIN, whose loop never began.
-- min-version: 3.40.0
-- needs-build: address
CREATE TABLE t(a);
CREATE INDEX i ON t(a, a + 0);
SELECT t.a + 0, count(*) FROM t AS u RIGHT JOIN t ON t.a = 1 WHERE 0;
