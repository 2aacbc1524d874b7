-- A form of parent-delete-misses-text-child.sql.
-- engine: turso
CREATE TABLE t0(a INT UNIQUE);
PRAGMA foreign_keys = 1;
INSERT INTO t0 VALUES (0), (1);
CREATE TABLE t1(b TEXT, FOREIGN KEY(b) REFERENCES t0(a) ON DELETE RESTRICT);
INSERT INTO t1 VALUES (1);
-- expect-error: FOREIGN KEY constraint failed
UPDATE OR REPLACE t0 SET a = 1;
