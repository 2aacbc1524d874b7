-- A form of is-null-invents-row.sql.
-- engine: turso
CREATE TABLE t0(b);
-- expect: no rows
SELECT * FROM (SELECT 1), t0 WHERE b IS NULL;
