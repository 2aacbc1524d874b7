-- The result of a function, CASE or operator keeps the collation of a column in it.
-- engine: turso
CREATE TABLE t1(b COLLATE NOCASE);
INSERT INTO t1 VALUES ('A ');
-- expect: no rows
SELECT * FROM t1 WHERE lower(b) = 'A ';
