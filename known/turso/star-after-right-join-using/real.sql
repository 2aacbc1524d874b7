-- A form of star-after-right-join-using.sql.
-- engine: turso
CREATE TABLE t0(a, b REAL);
INSERT INTO t0 VALUES (1, 1);
-- expect: 1, 1.0, 1
SELECT * FROM t0 RIGHT JOIN t0 AS s3 USING (b);
