-- The alias stands for a column of the right table. The join is then taken for an inner one.
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
CREATE TABLE empty(b);
-- expect: NULL
SELECT b AS x FROM t LEFT JOIN empty ON x IS NOT NULL;
