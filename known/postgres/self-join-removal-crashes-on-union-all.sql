-- Removing a self-join that an arm of UNION ALL refers to ends in a segmentation fault.
-- engine: postgres
CREATE TABLE t(a text UNIQUE);
INSERT INTO t VALUES ('1');
-- expect: '1', '1'
SELECT * FROM t, t AS u WHERE u.a = t.a AND t.a IN (SELECT NULL UNION ALL SELECT t.a);
