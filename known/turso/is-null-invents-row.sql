-- A lookup of NULL in an empty table's index gives a row.
-- engine: turso
CREATE TABLE t0(b);
INSERT INTO t0 DEFAULT VALUES;
CREATE TABLE t1(b);
CREATE INDEX i2 ON t1(b);
-- expect: no rows
SELECT * FROM t1, t0 WHERE NULL IS t1.b;
