-- +a has the collation of a (datatype3.html). When it is read from an index, max() compares it as
-- BINARY.
-- min-version: 3.41.1
CREATE TABLE t(a TEXT COLLATE NOCASE);
INSERT INTO t VALUES ('a'), ('B');
CREATE INDEX i ON t(+a);
-- expect: (1, 'B')
SELECT 1, max(+a) FROM t GROUP BY 1;
