-- min(a, b) ignores the collation of its second argument.
-- engine: turso
CREATE TABLE t1(a COLLATE NOCASE);
INSERT INTO t1 VALUES ('B');
-- expect: 'a'
SELECT min('a', a) FROM t1;
