-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t0(a COLLATE NOCASE, c);
INSERT INTO t0 VALUES (1, 'b'), (1, 'B');
-- expect: 1, 'B'
-- expect: 1, 'b'
SELECT * FROM t0 GROUP BY CASE a WHEN 1 THEN c END;
