-- A form of full-join-after-join-loses-rows.sql.
-- engine: turso
CREATE TABLE t0(a PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE t1(b);
INSERT INTO t1 DEFAULT VALUES;
-- expect: NULL, NULL, NULL
SELECT * FROM t1, t0 FULL JOIN t1 AS s5;
