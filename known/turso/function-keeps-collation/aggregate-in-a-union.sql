-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t1(a COLLATE NOCASE);
CREATE TABLE t2(a);
INSERT INTO t2 VALUES ('Z');
-- expect: 'Z', 'a'
SELECT * FROM t2, (SELECT max(a) AS a FROM t1 UNION ALL SELECT 'a') AS v0 WHERE v0.a >= t2.a;
