-- IN in RETURNING does not apply the column's affinity.
-- engine: turso
CREATE TABLE t0(a, b TEXT);
CREATE TABLE t1(a, b);
INSERT INTO t1 VALUES (1, 2);
-- expect: 1
INSERT INTO t0 SELECT * FROM t1 RETURNING b IN (SELECT 2);
