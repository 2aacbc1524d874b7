-- A form of or-ignore-fails-on-strict-key.sql.
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY DESC) STRICT;
INSERT INTO t0 VALUES (1);
UPDATE OR IGNORE t0 SET a = NULL;
