-- EXISTS is 0 or 1, so it keeps a row at most once (lang_expr.html). As a join, it makes GLOB's two
-- passes over the index, for text and for blobs, and each of them returns the row.
-- min-version: 3.51.0
CREATE TABLE t(a TEXT);
INSERT INTO t VALUES (x'31'), ('1');
CREATE INDEX i ON t(a);
-- expect: 1
SELECT 1 WHERE EXISTS (SELECT * FROM t WHERE a GLOB '1');
