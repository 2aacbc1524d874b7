-- The second row's key is 0.0, which no row has as its a. It is taken for its own parent.
-- min-version: 3.31.0
PRAGMA foreign_keys = ON;
CREATE TABLE t(b, a UNIQUE, c REAL REFERENCES t(a) AS (b));
-- expect-error: FOREIGN KEY
INSERT INTO t VALUES (1, 1), (0, '1');
