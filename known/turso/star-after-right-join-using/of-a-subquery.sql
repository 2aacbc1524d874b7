-- A form of star-after-right-join-using.sql.
-- engine: turso
CREATE TABLE t0(c);
-- expect: 0, 1
SELECT * FROM t0 RIGHT JOIN (SELECT 1, 0 AS c WHERE 1 LIMIT 1) USING (c);
