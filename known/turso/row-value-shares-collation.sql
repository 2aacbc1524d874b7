-- A pair of a row value takes the collation of its right side.
-- engine: turso
CREATE TABLE t0(a, b DEFAULT 'b');
INSERT INTO t0(a) SELECT 1;
CREATE TABLE t2(a COLLATE NOCASE);
INSERT INTO t2 VALUES ('B');
-- expect: no rows
SELECT * FROM t0, t2 WHERE (t2.a, b) = ('B', t2.a);
