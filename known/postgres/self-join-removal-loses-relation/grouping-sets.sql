-- Removing the self-join of an IN subquery below grouping sets ends in "no relation entry for relid 1".
-- engine: postgres
CREATE TABLE t(b text UNIQUE);
-- expect: no rows
SELECT 1 FROM t WHERE b IN (SELECT t.b FROM t AS u WHERE b = t.b) GROUP BY GROUPING SETS (1, 1);
