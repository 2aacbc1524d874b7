-- A form of indexed-expression-ignores-affinity.sql.
-- engine: turso
CREATE TABLE t0(a INTEGER, b, c);
INSERT INTO t0 VALUES (3, 1, 3);
CREATE INDEX i3 ON t0(upper(c), a);
-- expect: 1
SELECT 1 FROM t0, t0 AS s2 WHERE upper(s2.c) = t0.a;
