-- A row from before ADD COLUMN is short. IN takes the table's key for an index that has the new
-- column, reads past the row's header, and reports a sound database as corrupt.
CREATE TABLE t(a PRIMARY KEY) WITHOUT ROWID;
INSERT INTO t VALUES (9e999);
ALTER TABLE t ADD COLUMN b;
-- expect: no rows
SELECT * FROM t WHERE (1, a) IN (SELECT b, a FROM t);
