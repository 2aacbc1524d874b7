-- A form of json-edit-without-path.sql.
-- engine: turso
CREATE TABLE t2(b DEFAULT (json_replace('null')));
INSERT INTO t2 DEFAULT VALUES;
-- expect: 'null', 1
SELECT *, rowid FROM t2;
