-- A panic. An aggregate is tested against a correlated subquery.
-- engine: turso
CREATE TABLE t0(b);
-- expect: NULL
SELECT count(*) IN (SELECT b) FROM t0;
