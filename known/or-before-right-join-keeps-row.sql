-- WHERE drops each row for which it is not true (lang_select.html). An OR that drives a search to
-- the left of a RIGHT JOIN is not tested afterwards.
CREATE TABLE t(a, b);
INSERT INTO t VALUES (1, 1);
CREATE INDEX i ON t(b);
ANALYZE;
INSERT INTO sqlite_stat1 VALUES ('t', NULL, '20');
ANALYZE sqlite_master;
-- expect: no rows
SELECT * FROM t, t AS u ON u.b IN (1, 1) RIGHT JOIN t AS v ON 1 WHERE u.b IS 0 OR u.a = 3 ORDER BY 1;
