-- A form of automatic-index-without-rowid.sql.
-- engine: turso
CREATE TABLE t0(a, b, PRIMARY KEY(a, b)) WITHOUT ROWID;
INSERT INTO t0 WITH up AS (SELECT 1 AS n UNION ALL SELECT 0 FROM up WHERE n) SELECT 1, * FROM up;
-- expect: 1
SELECT 1 FROM t0, t0 AS s1 ON t0.a = s1.a WHERE 1 = t0.a LIMIT 1 OFFSET 1;
