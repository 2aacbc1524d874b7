-- A form of star-after-right-join-using.sql.
-- engine: turso
CREATE TABLE t0(a UNIQUE, b);
INSERT INTO t0 VALUES (1, 0);
-- expect: 1, 0, 1
SELECT * FROM t0 AS t2 RIGHT JOIN t0 USING (b);
