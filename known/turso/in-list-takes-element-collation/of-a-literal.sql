-- A form of in-list-takes-element-collation.sql.
-- engine: turso
CREATE TABLE t0(c);
INSERT INTO t0 VALUES ('c');
-- expect: no rows
SELECT * FROM t0 WHERE c IN (1 COLLATE NOCASE, 'C');
