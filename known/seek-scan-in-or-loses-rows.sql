-- WHERE keeps each row for which it is true (lang_select.html). When the IN arm of an OR steps
-- through the key in place of seeking, it passes over the row for 0.
-- min-version: 3.46.0
CREATE TABLE t(a PRIMARY KEY) WITHOUT ROWID;
INSERT INTO t VALUES (1), (0), (4), (2);
ANALYZE;
INSERT INTO sqlite_stat1 VALUES ('t', 'none', '10000000 sz=2');
ANALYZE sqlite_master;
-- expect: 10
SELECT count(*) FROM t, t AS u ON u.a <= t.a WHERE u.a = 1 OR u.a IN (SELECT a FROM t);
