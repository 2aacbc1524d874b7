-- A form of automatic-index-without-rowid.sql.
-- engine: turso
CREATE TABLE t0(a PRIMARY KEY, b) WITHOUT ROWID;
INSERT INTO t0 VALUES (0, 1);
-- expect: 0, 1, 0, 1
SELECT * FROM t0, t0 AS s0 ON s0.b = 1 WHERE s0.a IN (SELECT 0);
