-- VALUES names a column after an outer one, so a rewrite of its first row must not rename any.
-- excused-as: nothing
CREATE TABLE t(a);
INSERT INTO t VALUES (0);
CREATE TABLE u(a);
INSERT INTO u VALUES (5);
-- expect: 0
SELECT (SELECT max(t.a) FROM (VALUES (a, 1)) WHERE column2) FROM t;
-- expect: 0
SELECT (WITH v AS (VALUES (a, 1)) SELECT max(t.a) FROM v WHERE column2) FROM t;
-- expect: 0
SELECT (SELECT v.a FROM (VALUES (t.a, u.a)) AS v) FROM t, u;
-- expect: 5
SELECT (SELECT v.a + column3 FROM (VALUES (t.a, u.a, 5), (1, 1, 1)) AS v WHERE column3 > 1) FROM t, u;
