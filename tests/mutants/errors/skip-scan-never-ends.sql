-- about: a forward skip-scan seeks the same key for ever
-- function: codeAllEqualityTerms
-- find: (bRev?OP_SeekLT:OP_SeekGT)
-- replace: (bRev?OP_SeekLT:OP_SeekGE)
CREATE TABLE t(a INT, b INT);
CREATE INDEX i ON t(a, b);
WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < 60)
INSERT INTO t SELECT x % 2, x FROM n;
ANALYZE;
PRAGMA reverse_unordered_selects = OFF;
SELECT count(*) FROM t WHERE b = 7;
