-- A filter on an IN subquery is lost where a self-join is removed.
-- engine: postgres
CREATE TABLE t(a text UNIQUE, b text UNIQUE);
INSERT INTO t VALUES ('1', '1');
-- expect: 0
SELECT count(*) FROM t, t AS u WHERE t.a = u.a AND t.a IN (SELECT CASE WHEN b = ALL (NULL) THEN NULL END FROM t AS v WHERE b = t.b);
