-- OR REPLACE does not apply to a key that the upsert does not name.
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY, c, UNIQUE(c));
INSERT INTO t0 DEFAULT VALUES;
INSERT OR REPLACE INTO t0 SELECT 1, 1 WHERE 1 ON CONFLICT(c) DO NOTHING;
