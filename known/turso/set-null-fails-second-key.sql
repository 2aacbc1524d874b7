-- ON UPDATE SET NULL does not satisfy a second key on the same column.
-- engine: turso
CREATE TABLE t0(b, UNIQUE(b));
INSERT INTO t0 VALUES (-1);
PRAGMA foreign_keys = 1;
CREATE TABLE t3(c REFERENCES t0(b) ON UPDATE SET NULL, FOREIGN KEY(c) REFERENCES t0(b));
INSERT INTO t3 VALUES (-1);
UPDATE t0 SET b = 1;
