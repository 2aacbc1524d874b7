-- A form of correlated-values-in-from.sql.
-- engine: turso
CREATE TABLE t0(a);
-- expect: no rows
SELECT * FROM t0 WHERE EXISTS (SELECT * FROM (VALUES (a)) AS s3 WHERE s3.a) GROUP BY 1, 1, 1, 1;
