-- ORDER BY is not obeyed where ROLLUP has a column both plain and with COLLATE.
-- engine: postgres
CREATE TABLE t(a text);
INSERT INTO t VALUES ('1'), ('0'), ('2');
-- expect: ('0', '0'), ('1', '1'), ('2', '2'), ('0', NULL), ('1', NULL), ('2', NULL), (NULL, NULL)
SELECT a, a COLLATE "C" FROM t GROUP BY ROLLUP(a, a COLLATE "C") ORDER BY 2, 1;
