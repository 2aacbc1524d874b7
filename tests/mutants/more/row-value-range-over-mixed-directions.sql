-- about: a row-value inequality seeks on several index columns although they are sorted in different directions
-- release: 3.41.1
-- function: whereRangeVectorLen
-- find: pIdx->aSortOrder[i+nEq]
-- replace: pIdx->aSortOrder[nEq]
CREATE TABLE t(a INT, b INT);
CREATE INDEX i ON t(a, b DESC);
INSERT INTO t VALUES (1, 1), (1, 5), (1, 9), (2, 3);
SELECT a, b FROM t WHERE (a, b) > (1, 5);
