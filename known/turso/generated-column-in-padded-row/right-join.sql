-- A form of generated-column-in-padded-row.sql.
-- engine: turso
CREATE TABLE t1(c, d AS (1));
CREATE TABLE t2(b);
INSERT INTO t2 DEFAULT VALUES;
-- expect: NULL, NULL, NULL
SELECT * FROM t1 RIGHT JOIN t2;
