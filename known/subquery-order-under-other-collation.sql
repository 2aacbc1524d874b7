-- ORDER BY uses the column's collation (datatype3.html). A subquery that is sorted on the same
-- column under another collation is taken to be in order already.
-- min-version: 3.49.1
CREATE TABLE t(b);
INSERT INTO t VALUES ('a'), ('B');
-- expect: 'a', 'B'
SELECT * FROM (SELECT b COLLATE NOCASE FROM t ORDER BY 1 COLLATE RTRIM LIMIT 3) ORDER BY 1;
