-- A form of or-replace-lost-beside-upsert.sql.
-- engine: turso
CREATE TABLE t2(a UNIQUE, b UNIQUE ON CONFLICT IGNORE);
INSERT INTO t2 VALUES (0, 0);
INSERT INTO t2 VALUES (1, 0) ON CONFLICT(a) DO NOTHING;
