-- A compound takes a later arm's collation, although the first arm's column has one.
-- engine: turso
CREATE TABLE t0(b);
INSERT INTO t0 VALUES ('a'), ('A');
-- expect: 1
-- expect: 'A'
-- expect: 'a'
SELECT * FROM t0 UNION SELECT 1 COLLATE NOCASE;
