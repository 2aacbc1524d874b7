-- The name is that of the subquery's column, and no string.
-- excused-as: nothing
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (2);
-- expect: 3
SELECT "sum(a)" FROM (SELECT sum(a) FROM t);
