-- A partitionwise join with a subquery whose result equals a constant ends in "variable not found in subplan target list".
-- engine: postgres
CREATE TABLE t(b text, c int) PARTITION BY RANGE (b);
CREATE TABLE p0 PARTITION OF t FOR VALUES FROM ('1') TO ('2');
CREATE TABLE p1 PARTITION OF t DEFAULT;
CREATE INDEX i ON t(b);
SET enable_partitionwise_join = on;
-- expect: no rows
SELECT 1 FROM t FULL JOIN (SELECT coalesce(c) AS a, b FROM t WHERE c = 1) AS s ON c = a WHERE s.b = t.b LIMIT 1;
