-- A form of bare-column-ignores-max.sql.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 VALUES (0), (1);
-- expect: 1, 1
WITH w6 AS (SELECT * FROM t0) SELECT *, max(a) FROM w6;
