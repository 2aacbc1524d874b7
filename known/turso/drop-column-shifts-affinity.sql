-- After DROP COLUMN, a WITHOUT ROWID column has the dropped one's affinity.
-- engine: turso
CREATE TABLE t0(a PRIMARY KEY, b REAL, c) WITHOUT ROWID;
INSERT INTO t0 VALUES (1, 1, 1);
ALTER TABLE t0 DROP COLUMN b;
-- expect: 1, 1
SELECT * FROM t0;
