-- A form of on-reads-later-table.sql.
-- engine: turso
CREATE TABLE t0(c);
-- expect: no rows
WITH w1 AS (SELECT 1 AS a) SELECT * FROM w1, t0 ON s3.a, w1 AS s3;
