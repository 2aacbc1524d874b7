-- OR IGNORE skips a row that its upsert should update.
-- engine: turso
CREATE TABLE t0(a UNIQUE);
INSERT OR IGNORE INTO t0 VALUES (1), (1) ON CONFLICT DO UPDATE SET a = 1;
-- expect: 2
SELECT changes();
