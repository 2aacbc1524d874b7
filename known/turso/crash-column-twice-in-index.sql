-- A panic. An index has one column under two collations.
-- engine: turso
CREATE TABLE t0(a, b);
CREATE INDEX i0 ON t0(b, a, b COLLATE NOCASE);
-- expect: no rows
SELECT * FROM t0 WHERE b = 1 AND a = 1 ORDER BY 1, 2 COLLATE NOCASE;
