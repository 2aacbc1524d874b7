-- A form of function-keeps-collation.sql.
-- engine: turso
CREATE TABLE t1(a COLLATE NOCASE);
INSERT INTO t1 VALUES ('A');
CREATE INDEX i2 ON t1(json_array(quote(a)));
-- expect: no rows
SELECT * FROM t1 WHERE json_array(quote(a)) = json_array(quote('a'));
