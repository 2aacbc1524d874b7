-- jsonb_group_object() with a NULL label gives an internal error in a sliding frame.
-- engine: turso
CREATE TABLE t1(a);
INSERT INTO t1 VALUES (1), (1);
-- expect: x'0c'
WITH w6 AS (SELECT * FROM t1), w7 AS (SELECT jsonb_group_object(NULL, 1) OVER w0 FROM w6 WINDOW w0 AS (ROWS BETWEEN CURRENT ROW AND CURRENT ROW)) SELECT * FROM w7 GROUP BY 1, 1;
