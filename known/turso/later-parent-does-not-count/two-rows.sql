-- A form of later-parent-does-not-count.sql.
-- engine: turso
CREATE TABLE t0(a UNIQUE, c, FOREIGN KEY(c) REFERENCES t0(a));
PRAGMA foreign_keys = 1;
INSERT INTO t0 VALUES (1, 'ab'), ('ab', 1);
