-- A form of is-null-invents-row.sql.
-- engine: turso
CREATE TABLE t1(a);
INSERT INTO t1 DEFAULT VALUES;
CREATE TABLE t2(a PRIMARY KEY) WITHOUT ROWID;
-- expect: no rows
SELECT * FROM t1, t2 WHERE t2.a IS NULL;
