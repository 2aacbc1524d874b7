-- IN takes the collation of its list, and not of its left side.
-- engine: turso
CREATE TABLE t0(a UNIQUE);
INSERT INTO t0 VALUES ('c');
-- expect: no rows
SELECT * FROM t0, (SELECT 1 COLLATE NOCASE AS a) AS s1 WHERE t0.a IN (s1.a, 'C');
