-- An UPDATE can leave a row referring to its own old key.
-- engine: turso
CREATE TABLE t0(a UNIQUE, b, FOREIGN KEY(b) REFERENCES t0(a));
PRAGMA foreign_keys = 1;
INSERT INTO t0 VALUES (1, 1);
-- expect-error: FOREIGN KEY constraint failed
UPDATE t0 SET (a, b) = (0, 1);
