-- A query returns what is stored, with or without an index (partialindex.html). The column is
-- replaced by the constant of the index's WHERE, which equals it only after conversion.
-- min-version: 3.44.2
CREATE TABLE t(b TEXT);
INSERT INTO t VALUES (0);
CREATE INDEX i ON t(1) WHERE b = CAST(0 AS REAL);
-- expect: '0'
SELECT b FROM t WHERE b = CAST(0 AS REAL);
