-- A form of or-replace-lost-beside-upsert.sql.
-- engine: turso
CREATE TABLE t0(a UNIQUE, b);
CREATE UNIQUE INDEX i0 ON t0(b, a) WHERE 1;
INSERT OR REPLACE INTO t0 VALUES ('b', 1), ('b', 0) ON CONFLICT(b, a) WHERE 1 DO NOTHING;
