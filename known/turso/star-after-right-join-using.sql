-- * puts the USING column of a RIGHT JOIN in the wrong place.
-- engine: turso
CREATE TABLE t0(a, b);
INSERT INTO t0 VALUES (1, 0);
-- expect: 1, 0, 1
SELECT * FROM t0 RIGHT JOIN t0 AS s0 USING (b) WHERE 1;
