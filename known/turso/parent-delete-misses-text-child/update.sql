-- A form of parent-delete-misses-text-child.sql.
-- engine: turso
CREATE TABLE t0(a, b INT, UNIQUE(b, a));
INSERT INTO t0 VALUES ('A', 2);
CREATE TABLE t1(a TEXT, b, FOREIGN KEY(a, b) REFERENCES t0(b, a));
PRAGMA foreign_keys = 1;
INSERT INTO t1 VALUES (2, 'A');
-- expect-error: FOREIGN KEY constraint failed
UPDATE t0 SET b = 1;
