-- A form of repeated-collated-term-drops-order.sql.
-- engine: turso
CREATE TABLE t0(a, b);
INSERT INTO t0 VALUES (1, 1), (1, 0), (1, 1);
CREATE INDEX i1 ON t0(b COLLATE RTRIM, b);
-- expect: 1, 0
-- expect: 1, 1
SELECT * FROM t0 GROUP BY 2 COLLATE RTRIM, 2;
