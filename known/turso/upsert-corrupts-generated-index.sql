-- An upsert damages an index of a generated column.
-- engine: turso
CREATE TABLE t1(a UNIQUE, b TEXT AS (1), c, d);
INSERT INTO t1 VALUES (2, 1, 1);
CREATE INDEX i2 ON t1(c, b);
INSERT INTO t1 VALUES (2, 1, 1) ON CONFLICT DO UPDATE SET (c, d) = (1, 1);
-- expect: 'ok'
PRAGMA integrity_check;
