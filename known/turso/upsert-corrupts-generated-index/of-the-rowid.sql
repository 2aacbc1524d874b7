-- A form of upsert-corrupts-generated-index.sql.
-- engine: turso
CREATE TABLE t0(a INTEGER, b TEXT AS (1), PRIMARY KEY(a));
CREATE INDEX i0 ON t0(b);
INSERT INTO t0 DEFAULT VALUES;
INSERT INTO t0 VALUES (1) ON CONFLICT DO UPDATE SET a = 1;
-- expect: 'ok'
PRAGMA integrity_check;
