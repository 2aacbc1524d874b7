-- about: IS NULL is taken to pin a column of a UNIQUE index to one row, so DISTINCT is dropped although NULLs may repeat
-- release: 3.41.1
-- function: isDistinctRedundant
-- find: WO_EQ, pIdx
-- replace: WO_EQ|WO_ISNULL, pIdx
CREATE TABLE t(a INT, b INT NOT NULL);
CREATE UNIQUE INDEX i ON t(a, b);
INSERT INTO t VALUES (NULL, 1), (NULL, 1), (NULL, 2), (3, 1);
SELECT DISTINCT b FROM t WHERE a IS NULL;
