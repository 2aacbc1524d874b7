-- Removing a self-join below grouping sets, beside a partitioned table, ends in a segmentation fault.
-- engine: postgres
CREATE TABLE p(b text) PARTITION BY RANGE (b);
CREATE TABLE rest PARTITION OF p DEFAULT;
CREATE INDEX i ON p(b);
CREATE TABLE t(c text UNIQUE);
-- expect: NULL
SELECT 1 FROM (SELECT * FROM p, t, t AS u WHERE u.c = t.c) AS s JOIN t ON 'a' = b WHERE b = 'A' GROUP BY ROLLUP (1);
