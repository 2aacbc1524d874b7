-- An index changes no answer. One on a generated column is used for the column's expression, and
-- brings the column's affinity with it (gencol.html says that only the column has that).
-- min-version: 3.54.1
CREATE TABLE t(a INTEGER, c REAL AS (a COLLATE NOCASE));
CREATE INDEX i ON t(c);
INSERT INTO t VALUES (1);
-- expect: 1
SELECT a COLLATE NOCASE FROM t INDEXED BY i;
