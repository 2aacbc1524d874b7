-- A form of in-list-seeks-with-stale-value.sql.
-- engine: turso
CREATE TABLE t1(b, c, UNIQUE(c));
INSERT INTO t1 VALUES (4, 1), (1, 0);
-- expect: 0
-- expect: 1
-- expect: 4
WITH w9 AS (SELECT 0 AS a UNION SELECT b FROM w9, t1 WHERE c IN (a)) SELECT * FROM w9;
