-- about: a constant that has an affinity of its own is propagated, although the column may equal it only after a conversion
-- function: constInsert
-- find: sqlite3ExprAffinity(pValue)!=0
-- replace: 0
CREATE TABLE t(a TEXT);
INSERT INTO t VALUES ('7'), ('007');
SELECT a FROM t WHERE a = CAST(7 AS INT) AND length(a) = 3;
