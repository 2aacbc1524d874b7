-- A form of in-list-takes-element-collation.sql.
-- engine: turso
CREATE TABLE t0(a, c COLLATE NOCASE, PRIMARY KEY(a)) WITHOUT ROWID;
INSERT INTO t0 VALUES ('t0', 1);
-- expect: no rows
SELECT * FROM (SELECT c AS b FROM t0), t0 WHERE a IN (b, 'T0');
