-- A form of without-rowid-key-collation.sql.
-- engine: turso
CREATE TABLE t1(c COLLATE NOCASE, PRIMARY KEY(c COLLATE RTRIM)) WITHOUT ROWID;
INSERT INTO t1 VALUES ('A'), ('a');
