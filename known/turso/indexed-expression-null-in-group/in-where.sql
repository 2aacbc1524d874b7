-- A form of indexed-expression-null-in-group.sql.
-- engine: turso
CREATE TABLE t1(b);
INSERT INTO t1 VALUES (1);
CREATE INDEX i3 ON t1(b + 0);
-- expect: 1
SELECT b + 0 FROM t1 WHERE b + 0 = 1 GROUP BY NULL;
