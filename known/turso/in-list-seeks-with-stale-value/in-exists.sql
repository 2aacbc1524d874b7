-- A form of in-list-seeks-with-stale-value.sql.
-- engine: turso
CREATE TABLE t0(a, d);
INSERT INTO t0 VALUES (0, 0), (1, 0);
CREATE INDEX i0 ON t0(d);
-- expect: 0, 0
SELECT * FROM t0 WHERE EXISTS (SELECT * FROM t0 AS t0_2 WHERE d IN (t0.a));
