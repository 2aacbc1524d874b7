-- A term of ORDER BY is dropped after the same column under another collation.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 VALUES (1), (0);
CREATE INDEX i0 ON t0(a COLLATE NOCASE, a);
-- expect: 0
-- expect: 1
SELECT * FROM t0 ORDER BY 1 COLLATE NOCASE, 1;
