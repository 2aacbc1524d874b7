-- (NULL, 0) NOT IN (SELECT 1, 1) is not true.
-- engine: turso
CREATE TABLE t0(b);
INSERT INTO t0 VALUES (0);
-- expect: 0
SELECT * FROM t0 WHERE (NULL, b) NOT IN (SELECT 1, 1);
