-- A form of indexed-expression-null-in-group.sql.
-- engine: turso
CREATE TABLE t0(a, b AS (1));
INSERT INTO t0 DEFAULT VALUES;
CREATE INDEX i0 ON t0(b);
-- expect: 1
SELECT DISTINCT b FROM t0;
