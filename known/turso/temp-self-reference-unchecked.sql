-- An UPDATE of a TEMP table can break its reference to itself.
-- engine: turso
CREATE TEMP TABLE t0(a UNIQUE, b, FOREIGN KEY(b) REFERENCES t0(a));
PRAGMA foreign_keys = 1;
INSERT INTO t0 DEFAULT VALUES;
-- expect-error: FOREIGN KEY constraint failed
UPDATE t0 SET b = 1;
