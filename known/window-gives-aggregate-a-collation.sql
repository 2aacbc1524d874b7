-- nullif() takes its collation from the first argument that has one (lang_corefunc.html). Beside a
-- window function, an aggregate is read as a column, which has BINARY.
-- min-version: 3.31.1
CREATE TABLE t(b COLLATE NOCASE);
INSERT INTO t VALUES ('A');
-- expect: NULL
SELECT nullif(max('a'), b) FROM t;
-- expect: NULL, 1
SELECT nullif(max('a'), b), count(*) OVER () FROM t;
