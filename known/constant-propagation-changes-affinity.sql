-- A real 0.0 compared with a TEXT column becomes '0.0' (datatype3.html), which is not '0'. Once
-- c = 0 is carried into c = t.b, the integer is compared in its place.
-- min-version: 3.36.0
CREATE TABLE t(b TEXT);
INSERT INTO t VALUES ('0');
-- expect: 0
SELECT count(*) FROM t
WHERE EXISTS (SELECT * FROM (SELECT percent_rank() OVER () AS c) WHERE c = t.b AND c = 0);
