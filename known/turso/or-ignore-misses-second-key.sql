-- OR IGNORE admits a duplicate if a column is UNIQUE under two collations.
-- engine: turso
CREATE TABLE t0(a UNIQUE, UNIQUE(a COLLATE NOCASE));
INSERT OR IGNORE INTO t0 VALUES ('a '), ('A ');
-- expect: 'a ', 1
SELECT *, rowid FROM t0;
