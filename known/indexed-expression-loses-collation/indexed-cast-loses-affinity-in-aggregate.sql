-- A CAST has the affinity of its type (datatype3.html). When an aggregate reads it from an index,
-- it has none.
-- min-version: 3.41.1
CREATE TABLE t(b TEXT);
INSERT INTO t VALUES (1);
CREATE INDEX i ON t(CAST(b AS REAL));
-- expect: 1
SELECT count(*) FILTER (WHERE CAST(b AS REAL) IN (SELECT b)) FROM t GROUP BY CAST(b AS REAL);
