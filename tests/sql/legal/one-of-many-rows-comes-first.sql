-- Only one of the rows could get in before FAIL stops the statement, and the index puts it first.
-- excused-as: write-order
CREATE TABLE source(a, padding);
WITH up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 300)
INSERT INTO source SELECT n, '' FROM up;
CREATE TABLE t(a UNIQUE ON CONFLICT FAIL);
INSERT INTO t SELECT a FROM source;
UPDATE source SET a = 0 WHERE a = 150;
CREATE INDEX i ON source(a);
INSERT INTO t SELECT a FROM source INDEXED BY i;
