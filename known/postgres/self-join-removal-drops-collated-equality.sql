-- An equality under a nondeterministic collation is lost where a self-join is removed.
-- engine: postgres
CREATE COLLATION loose (provider = icu, locale = '', deterministic = false);
CREATE TABLE t(a text PRIMARY KEY, b text, c text COLLATE loose UNIQUE);
INSERT INTO t VALUES ('0', '1', '1');
SET enable_seqscan = off;
SET enable_indexscan = off;
-- expect: no rows
SELECT * FROM t JOIN t AS u ON u.b = t.c JOIN t AS v ON v.a = t.a WHERE v.a = t.c;
