-- max() is the last value in its argument's collation (lang_aggfunc.html). It takes the first row
-- that an IN under another collation finds.
CREATE TABLE t(a COLLATE NOCASE);
INSERT INTO t VALUES ('x'), ('X');
CREATE INDEX i ON t(a, a COLLATE BINARY);
-- expect: 'x'
SELECT max(a COLLATE BINARY) FROM t WHERE a IN (1, 'x');
