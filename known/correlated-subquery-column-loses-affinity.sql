-- A subquery's column that is a plain column has its affinity (datatype3.html), so '1.0' is
-- compared as a number. Taken from an outer subquery, it has none.
-- min-version: 3.28.0
CREATE TABLE t(a INT, b TEXT);
INSERT INTO t VALUES (1, '1.0');
-- expect: 1
SELECT (SELECT s.b = x FROM (SELECT s.a AS x)) FROM (SELECT a, b FROM t) AS s;
-- This one is answered rightly, but its definition as a subquery is not.
SELECT * FROM (SELECT a, '1' AS c FROM t) WHERE c IN (SELECT a);
