-- A generated column has its declared type (gencol.html). In a STRICT table, a virtual REAL one
-- comes out of the sorter as an integer.
-- min-version: 3.37.0
CREATE TABLE t(a INT, b REAL AS (1)) STRICT;
INSERT INTO t DEFAULT VALUES;
-- expect: NULL, 1.0
SELECT a, b FROM t ORDER BY a;
