-- A form of star-after-right-join-and-join.sql.
-- engine: turso
CREATE TABLE t0(c);
INSERT INTO t0 VALUES (1);
-- expect: NULL, 1, 1
SELECT * FROM t0 RIGHT JOIN t0 AS s6 ON 0, t0 AS s7;
