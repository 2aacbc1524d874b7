-- A form of bare-column-ignores-max.sql.
-- engine: turso
CREATE TABLE t0(a, b, c);
INSERT INTO t0 VALUES (0, 1, 1), (1, 1, 1);
INSERT INTO t0 SELECT 1, a, max(a) FROM t0;
-- expect: 0, 1, 1, 1
-- expect: 1, 1, 1, 2
-- expect: 1, 1, 1, 3
SELECT *, rowid FROM t0;
