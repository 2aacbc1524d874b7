-- Each pair of a row value is compared under its own collation (rowvalue.html). The range is sought
-- in a BINARY index, although its first pair is under NOCASE.
CREATE TABLE t(a UNIQUE);
INSERT INTO t VALUES ('a');
-- expect: 'a'
SELECT a FROM t WHERE (a, 1 COLLATE NOCASE) < ('B' COLLATE NOCASE, 1);
