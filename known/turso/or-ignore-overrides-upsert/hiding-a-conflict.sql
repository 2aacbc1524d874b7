-- A form of or-ignore-overrides-upsert.sql.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 DEFAULT VALUES;
CREATE TABLE t1(a UNIQUE);
INSERT INTO t1 VALUES (3);
UPDATE t0 SET a = 0;
INSERT INTO t1 SELECT * FROM t0;
-- expect-error: UNIQUE constraint failed: t1.a
INSERT OR IGNORE INTO t1 VALUES (3.0) ON CONFLICT DO UPDATE SET a = 0;
