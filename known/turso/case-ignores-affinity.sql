-- CASE column WHEN does not apply the column's affinity in an UPDATE.
-- engine: turso
CREATE TABLE t0(b TEXT);
INSERT INTO t0 VALUES (1);
UPDATE t0 SET b = CASE b WHEN 1 THEN 1 END;
-- expect: '1', 1
SELECT *, rowid FROM t0;
