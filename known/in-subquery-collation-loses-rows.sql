-- IN with a subquery compares as = does (datatype3.html), here under NOCASE. It is answered from a
-- BINARY index, which finds only one of the two spellings.
-- min-version: 3.28.0
CREATE TABLE t(a);
INSERT INTO t VALUES ('B'), ('b');
CREATE INDEX i ON t(a);
-- expect: 2
SELECT count(*) FROM t WHERE a IN (SELECT a COLLATE NOCASE FROM t);
CREATE TABLE u(a UNIQUE);
INSERT INTO u VALUES ('A');
-- expect: 'A'
SELECT a FROM u WHERE a IN (SELECT 'a' COLLATE NOCASE);
DELETE FROM u WHERE a IN (SELECT 'a' COLLATE NOCASE);
DELETE FROM t WHERE a IN (SELECT a COLLATE NOCASE FROM t);
