-- An aggregate in both a window and ORDER BY is a "misuse".
-- engine: turso
CREATE TABLE t0(b);
-- expect: 1
SELECT count(*) OVER (PARTITION BY count(*)) FROM t0 ORDER BY count(*);
