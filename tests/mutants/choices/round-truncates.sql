-- round() drops the fraction.
-- function: roundFunc
-- find: (r<0?-0.5:+0.5)
-- replace: 0
CREATE TABLE t(a REAL);
INSERT INTO t VALUES (2.75);
SELECT round(a), round(a, 0) FROM t;
