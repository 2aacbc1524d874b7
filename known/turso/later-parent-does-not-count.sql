-- A child is refused although the same statement inserts its parent.
-- engine: turso
CREATE TABLE t0(a UNIQUE, c REFERENCES t0(a));
PRAGMA foreign_keys = 1;
INSERT INTO t0 WITH up AS (SELECT 1 AS n UNION ALL SELECT 0 FROM up WHERE n) SELECT *, 0 FROM up;
