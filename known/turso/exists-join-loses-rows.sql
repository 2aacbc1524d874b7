-- EXISTS over a join keeps only the first outer row.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 VALUES (1), (0);
CREATE INDEX i0 ON t0(a);
-- expect: 1
-- expect: 0
SELECT * FROM t0 WHERE EXISTS (SELECT * FROM t0 AS s5, t0 AS s6 WHERE t0.a = s6.a);
