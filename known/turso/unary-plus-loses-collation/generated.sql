-- A form of unary-plus-loses-collation.sql.
-- engine: turso
CREATE TABLE t0(b, c COLLATE NOCASE AS (b));
INSERT INTO t0 VALUES ('Z'), ('b');
-- expect: 'Z'
SELECT max(c) FROM t0;
