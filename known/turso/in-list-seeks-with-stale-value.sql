-- An index lookup for IN (outer.column) keeps the value of the first outer row.
-- engine: turso
CREATE TABLE t1(c);
INSERT INTO t1 VALUES (1), (0);
CREATE INDEX i1 ON t1(c);
-- expect: 1, 1
-- expect: 0, 0
SELECT * FROM t1, t1 AS s2 ON s2.c IN (t1.c);
