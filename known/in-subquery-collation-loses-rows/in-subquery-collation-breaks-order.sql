-- ORDER BY sorts by the column's collation (datatype3.html). The sort is skipped because an IN
-- drives the index, although the IN's values come in NOCASE order.
-- min-version: 3.28.0
CREATE TABLE t(a UNIQUE);
INSERT INTO t VALUES ('B'), ('a');
-- expect: 'B'
SELECT a FROM t WHERE a IN (SELECT a COLLATE NOCASE FROM t) ORDER BY a LIMIT 1;
