-- An upsert cannot set several columns from a subquery.
-- engine: turso
CREATE TABLE t0(a, b);
INSERT INTO t0 VALUES (1, 1) ON CONFLICT DO UPDATE SET (a, b) = (SELECT 1, 1);
