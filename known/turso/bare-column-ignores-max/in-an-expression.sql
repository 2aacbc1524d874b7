-- A form of bare-column-ignores-max.sql.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 VALUES (1), (0);
-- expect: 1
SELECT a / max(a) FROM t0;
