-- A form of automatic-index-without-rowid.sql.
-- engine: turso
CREATE TABLE t0(a, PRIMARY KEY(a)) WITHOUT ROWID;
INSERT INTO t0 VALUES (1);
-- expect: 1, 1
SELECT * FROM t0, t0 AS s6 ON s6.a = t0.a WHERE EXISTS (SELECT * FROM t0 WHERE s6.a);
