-- `x IN (a, b, c)` is `x = +a OR x = +b OR x = +c` (datatype3.html). The list takes the text
-- affinity of the subquery's last arm and its value does not, though `= 1` holds.
-- min-version: 3.54.1
CREATE TABLE t(b TEXT);
INSERT INTO t VALUES ('x');
-- expect: 1, 1
SELECT (SELECT 1 UNION ALL SELECT b WHERE 0) = 1,
  (SELECT 1 UNION ALL SELECT b WHERE 0) IN (1, 2, 3) FROM t;
