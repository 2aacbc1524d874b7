-- A frame ahead of the row, with EXCLUDE TIES, ends in "cannot fetch row before WindowObject's mark position".
-- engine: postgres
CREATE TABLE t(a int);
INSERT INTO t VALUES (0), (0), (0), (1), (1), (1), (1);
-- expect: 2
SELECT count(v) FROM (SELECT first_value(a) OVER (ORDER BY a ROWS BETWEEN 2 FOLLOWING AND 2 FOLLOWING EXCLUDE TIES) AS v FROM t) AS s;
