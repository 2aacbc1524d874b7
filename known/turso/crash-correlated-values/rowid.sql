-- A form of crash-correlated-values.sql.
-- engine: turso
CREATE TABLE t0(b);
-- expect: no rows
SELECT * FROM t0 WHERE (VALUES (t0.rowid), (1));
