-- A form of row-value-not-in-with-null.sql.
-- engine: turso
CREATE TABLE t1(a);
INSERT INTO t1 VALUES (0);
-- expect: 1
SELECT 1 FROM t1 WHERE (NULL, a) NOT IN (SELECT 1, 1 LIMIT 1);
