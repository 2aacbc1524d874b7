-- A form of rowid-beside-outer-aggregate.sql.
-- engine: turso
CREATE TABLE t0(a);
-- expect: no rows
SELECT (SELECT max(a) WHERE t0.rowid) FROM t0 LIMIT 0;
