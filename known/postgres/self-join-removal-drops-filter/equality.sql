-- An equality that also links a third table is lost where a self-join is removed.
-- engine: postgres
CREATE TABLE t(a text UNIQUE, b int);
INSERT INTO t VALUES ('1', 1);
-- expect: 0
SELECT count(*) FROM t CROSS JOIN t AS u JOIN t AS v ON u.b = v.b - 1 AND v.a = u.a WHERE v.b - 1 = t.b AND t.a = v.a;
