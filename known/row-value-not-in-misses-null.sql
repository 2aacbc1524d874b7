-- (0, NULL) may equal the row (0, 1), so NOT IN is NULL (rowvalue.html, lang_expr.html). Through
-- an index that has the columns in the other order, it is true.
-- min-version: 3.54.1
-- needs-build: address
CREATE TABLE t(a INTEGER PRIMARY KEY, b AS (1));
INSERT INTO t VALUES (1), (0);
CREATE INDEX i ON t(b DESC);
-- expect: 0
SELECT count(*) FROM t WHERE (0, NULL) NOT IN (SELECT a, b FROM t);
CREATE TABLE keyed(a, b, UNIQUE(a DESC, b));
INSERT INTO keyed VALUES (1, 0), (2, 1);
-- expect: NULL
SELECT (1, NULL) IN (SELECT b, a FROM keyed);
CREATE TABLE indexed_pair(a, b);
INSERT INTO indexed_pair VALUES (NULL, 1), (NULL, 0);
CREATE INDEX descending ON indexed_pair(a DESC, b);
-- expect: NULL
SELECT (1, 0) IN (SELECT a, b FROM indexed_pair);
