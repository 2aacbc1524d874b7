-- A debug build fails the assertion on pC->seekOp in sqlite3VdbeExec: a row-value NOT IN steps
-- through a descending index from a position that the step does not expect.
-- needs-build: address
CREATE TABLE t(a INTEGER PRIMARY KEY, b);
INSERT INTO t VALUES (1, 0);
CREATE INDEX i ON t(b DESC);
SELECT 1 WHERE (1, 1) NOT IN (SELECT b, a FROM t);
