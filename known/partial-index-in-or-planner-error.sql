-- An index never changes what a query returns (partialindex.html). With a partial index under an
-- OR, these end in "internal query planner error": the second with parameters for literals.
-- min-version: 3.49.0
CREATE TABLE t(a INTEGER, b INT);
CREATE INDEX i ON t(b) WHERE a IS ' 1';
INSERT INTO t VALUES (1, 1);
-- expect: 1, 1
SELECT * FROM t WHERE b = 1 AND a IS ' 1' OR a = b AND a IS ' 1';
CREATE TABLE u(a REAL, b, UNIQUE(a, b));
CREATE INDEX j ON u(length(b), b) WHERE a = 0;
SELECT * FROM u WHERE a = 0 AND length(b) = 1 OR a = 1;
CREATE TABLE v(b TEXT, d);
CREATE INDEX k ON v(b);
CREATE INDEX l ON v(d) WHERE b = '';
UPDATE v SET b = 1 WHERE b = 1 OR b AND b = '' AND 1 = d;
