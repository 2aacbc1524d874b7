-- An explicit COLLATE holds for its own comparison alone (datatype3.html). It is carried across an
-- equality under RTRIM, and the NOCASE index then misses the row with the trailing space.
-- min-version: 3.28.0
CREATE TABLE t(a COLLATE RTRIM);
CREATE INDEX i ON t(a COLLATE NOCASE);
INSERT INTO t VALUES ('a '), ('a');
-- expect: ('a ', 'a'), ('a', 'a')
SELECT * FROM t, t AS u ON u.a = t.a WHERE u.a COLLATE NOCASE = 'a';
