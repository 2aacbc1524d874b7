-- A sound database gives "ok" (pragma.html). After a virtual column, the check takes the type of
-- the last column from its default, and complains of text where the row holds an integer.
-- min-version: 3.31.0
CREATE TABLE t(a AS (1), b INTEGER PRIMARY KEY, c INTEGER DEFAULT 'x');
INSERT INTO t VALUES (1, 1);
-- expect: 'ok'
PRAGMA integrity_check;
