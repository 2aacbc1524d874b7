-- A form of parent-delete-misses-text-child.sql.
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY, b, c REFERENCES t0 ON DELETE SET NULL);
PRAGMA foreign_keys = 1;
INSERT INTO t0 VALUES (0, '1', 0), (1, 1, 1);
UPDATE t0 SET c = b;
DELETE FROM t0 WHERE a;
-- expect: 0, '1', NULL, 0
SELECT *, rowid FROM t0;
