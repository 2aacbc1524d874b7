-- WHERE keeps each row for which it is true (lang_select.html). An automatic index under NOCASE, on
-- a WITHOUT ROWID table, loses rows whose keys differ only in letter case.
-- min-version: 3.49.1
CREATE TABLE t(b, c, PRIMARY KEY(b, c)) WITHOUT ROWID;
INSERT INTO t VALUES ('', 'B'), ('', 'b');
-- expect: ('B', 'B'), ('B', 'b'), ('b', 'B'), ('b', 'b')
SELECT t.c, u.c FROM t, t AS u WHERE u.c COLLATE NOCASE = t.c;
