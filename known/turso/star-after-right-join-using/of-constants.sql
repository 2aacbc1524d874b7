-- A form of star-after-right-join-using.sql.
-- engine: turso
CREATE TABLE t2(b);
-- expect: 1, 0
SELECT * FROM t2 RIGHT JOIN (SELECT 0, 1 AS b) USING (b);
