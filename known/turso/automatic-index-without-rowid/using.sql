-- A form of automatic-index-without-rowid.sql.
-- engine: turso
CREATE TABLE t0(a, b, PRIMARY KEY(a)) WITHOUT ROWID;
INSERT INTO t0 VALUES (1, 3), (0, 3);
-- expect: 1
-- expect: 1
-- expect: 1
-- expect: 1
SELECT 1 FROM t0, t0 USING (b);
