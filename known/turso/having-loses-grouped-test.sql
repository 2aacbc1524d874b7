-- HAVING on a test that is also a term of GROUP BY keeps no group.
-- engine: turso
CREATE TABLE t1(a);
INSERT INTO t1 VALUES (1);
-- expect: 1
SELECT 1 FROM t1 GROUP BY a NOTNULL HAVING a NOTNULL;
