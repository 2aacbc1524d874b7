-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t0(d COLLATE NOCASE);
INSERT INTO t0 VALUES ('a');
-- expect: no rows
SELECT * FROM (SELECT max(a) AS c FROM (SELECT d AS a FROM t0)) WHERE c = 'A';
