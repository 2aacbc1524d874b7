-- A form of automatic-index-without-rowid.sql.
-- engine: turso
CREATE TABLE t0(a PRIMARY KEY, b DEFAULT 1) WITHOUT ROWID;
INSERT INTO t0(a) VALUES (1), (0);
-- expect: 1
-- expect: 1
-- expect: 1
-- expect: 1
SELECT 1 FROM t0, t0 AS s3 WHERE 1 = t0.b;
