-- A column of * does not come from the row that has the max().
-- engine: turso
CREATE TABLE t1(b);
INSERT INTO t1 VALUES (1), (2);
-- expect: 2, 2
SELECT *, max(b) FROM t1;
