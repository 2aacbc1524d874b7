-- An index of an expression is searched without the comparison's affinity.
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY);
INSERT INTO t0 DEFAULT VALUES;
CREATE INDEX i0 ON t0(+a);
-- expect: 1
SELECT * FROM t0 WHERE CAST(1 AS TEXT) = +a;
