-- A form of compound-takes-later-collation.sql.
-- engine: turso
CREATE TABLE t0(a, c COLLATE NOCASE);
INSERT INTO t0 VALUES ('a', 1), (1, 'B');
-- expect: 1
-- expect: 1
-- expect: 'B'
-- expect: 'a'
SELECT a FROM t0 UNION ALL SELECT c FROM t0 ORDER BY 1;
