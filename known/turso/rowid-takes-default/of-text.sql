-- A form of rowid-takes-default.sql.
-- engine: turso
CREATE TABLE t0(a INTEGER DEFAULT 'B' PRIMARY KEY);
INSERT INTO t0 DEFAULT VALUES;
