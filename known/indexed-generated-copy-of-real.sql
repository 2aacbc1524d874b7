-- An untyped generated column keeps the value of its expression (gencol.html), here a real. Read
-- from an index, it is an integer.
-- min-version: 3.31.0
CREATE TABLE t(a REAL, b AS (a));
INSERT INTO t VALUES (1);
CREATE INDEX i ON t(b);
-- expect: 1.0
SELECT b FROM t ORDER BY b;
-- expect: 1.0, 1.0
SELECT * FROM t INDEXED BY i;
