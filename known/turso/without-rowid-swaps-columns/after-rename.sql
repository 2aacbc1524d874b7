-- A form of without-rowid-swaps-columns.sql.
-- engine: turso
CREATE TABLE t0(a, b, PRIMARY KEY(b)) WITHOUT ROWID;
INSERT INTO t0 VALUES (1, 0);
ALTER TABLE t0 RENAME COLUMN b TO d;
-- expect: 1, 0
SELECT * FROM t0;
