-- A panic. An upsert names a key that is ON CONFLICT REPLACE, beside another index.
-- engine: turso
CREATE TABLE t0(b UNIQUE ON CONFLICT REPLACE);
CREATE INDEX i1 ON t0(1);
INSERT INTO t0 VALUES (1) ON CONFLICT(b) DO NOTHING;
