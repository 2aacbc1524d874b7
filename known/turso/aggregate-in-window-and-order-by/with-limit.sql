-- A form of aggregate-in-window-and-order-by.sql.
-- engine: turso
CREATE TABLE t1(b);
-- expect: 1
SELECT count(*) OVER (ORDER BY count(*)) FROM t1 ORDER BY count(*) LIMIT 1;
