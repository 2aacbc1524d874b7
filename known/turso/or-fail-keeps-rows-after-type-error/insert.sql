-- A form of or-fail-keeps-rows-after-type-error.sql.
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY, b, c, d);
CREATE TABLE t1(a, b, c, d);
INSERT INTO t1 DEFAULT VALUES;
INSERT INTO t1 WITH up AS (SELECT 1) SELECT 'x', *, *, * FROM up;
-- expect-error: datatype mismatch
INSERT OR FAIL INTO t0 SELECT * FROM t1;
