-- changes() counts the rows of a window function's temporary table.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 SELECT count(*) OVER (PARTITION BY 1);
-- expect: 1
SELECT changes();
