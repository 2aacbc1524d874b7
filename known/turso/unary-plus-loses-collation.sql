-- max(+column) does not use the column's collation.
-- engine: turso
CREATE TABLE t0(b COLLATE NOCASE);
INSERT INTO t0 VALUES ('B'), ('a');
-- expect: 'B'
SELECT max(b) FROM t0;
