-- The default of an added column does not get its affinity.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 DEFAULT VALUES;
ALTER TABLE t0 ADD COLUMN b INT DEFAULT 2.0;
-- expect: NULL, 2, 1
SELECT *, rowid FROM t0;
