-- Text in a column is not JSON to json_object(), which quotes it (json1.html). During an UPDATE, a
-- generated column sees the new value still marked as JSON, and so differs from what it is later.
-- min-version: 3.36.0
CREATE TABLE t(a, b AS (json_object('b', a)));
INSERT INTO t VALUES (NULL);
-- expect: '{"b":"{\"b\":null}"}'
UPDATE t SET a = b RETURNING b;
CREATE TABLE keyed(a, b AS (json_array(a)), UNIQUE(b));
INSERT INTO keyed VALUES (NULL);
UPDATE keyed SET a = b;
