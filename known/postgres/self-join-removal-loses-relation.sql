-- Removing a self-join with a LATERAL subquery ends in "no relation entry for relid 1".
-- engine: postgres
CREATE TABLE t(a text UNIQUE, b int, c int);
-- expect: no rows
SELECT * FROM t LEFT JOIN LATERAL (SELECT t.b AS a FROM t AS u WHERE a = t.a) AS s ON 1 = c WHERE s.a = 1;
