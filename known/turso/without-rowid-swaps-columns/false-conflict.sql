-- A form of without-rowid-swaps-columns.sql.
-- engine: turso
CREATE TABLE t0(a TEXT, b, PRIMARY KEY(b)) WITHOUT ROWID;
INSERT INTO t0 VALUES (1, '1'), (1, 1);
