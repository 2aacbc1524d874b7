-- A join loses or repeats rows of a WITHOUT ROWID table.
-- engine: turso
CREATE TABLE t0(a, b, PRIMARY KEY(a)) WITHOUT ROWID;
INSERT INTO t0 WITH up AS (SELECT 1 AS n UNION ALL SELECT 0 FROM up WHERE n) SELECT *, 1 FROM up;
-- expect: 1
-- expect: 1
-- expect: 1
-- expect: 1
SELECT 1 FROM t0, t0 AS s5 WHERE 1 = t0.b;
