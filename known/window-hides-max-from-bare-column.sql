-- Beside max(), a bare column comes from the row that has the maximum (lang_select.html). With a
-- window function in the query, a max() inside EXISTS is never computed.
-- min-version: 3.30.0
CREATE TABLE t(a, b);
INSERT INTO t VALUES (0, 'low'), (1, 'high');
-- expect: 1, 'high', 1
SELECT EXISTS (SELECT max(a)), b, count(*) OVER () FROM t;
