-- The DEFAULT partition is pruned beside a bound with MINVALUE, and its rows are lost.
-- engine: postgres
CREATE TABLE t(a text, b int) PARTITION BY RANGE (b, a);
CREATE TABLE p PARTITION OF t FOR VALUES FROM (1, MINVALUE) TO (1, '1');
CREATE TABLE q PARTITION OF t DEFAULT;
INSERT INTO t VALUES ('a', 1);
-- expect: 1
SELECT count(*) FROM t WHERE b <= 1 AND a >= 'a' AND a <= 'e';
