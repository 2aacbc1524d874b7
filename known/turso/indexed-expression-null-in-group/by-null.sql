-- A form of indexed-expression-null-in-group.sql.
-- engine: turso
CREATE TABLE t0(c DEFAULT 1);
INSERT INTO t0 DEFAULT VALUES;
CREATE INDEX i4 ON t0(c = 5);
-- expect: 0
SELECT c = 5 FROM t0 GROUP BY NULL;
