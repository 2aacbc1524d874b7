-- A form of or-ignore-fails-on-strict-key.sql.
-- engine: turso
CREATE TABLE t0(a INT, PRIMARY KEY(a)) STRICT;
INSERT OR IGNORE INTO t0 DEFAULT VALUES;
