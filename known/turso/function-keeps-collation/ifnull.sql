-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t1(a COLLATE NOCASE, b, d AS (b));
INSERT INTO t1 VALUES (NULL, 'A '), (NULL, 'a ');
-- expect: 'A '
-- expect: 'a '
SELECT DISTINCT ifnull(a, d) FROM t1;
