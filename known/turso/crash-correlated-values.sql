-- A panic. Several rows of VALUES read an outer column.
-- engine: turso
CREATE TABLE t0(a);
DELETE FROM t0 WHERE (VALUES (a), (1));
