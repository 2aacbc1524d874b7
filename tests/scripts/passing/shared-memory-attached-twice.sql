-- One database in memory may stand behind two schemas.
-- min-version: 3.36.0
ATTACH 'file:/one?vfs=memdb' AS a;
CREATE TABLE a.t(x);
ATTACH 'file:/one?vfs=memdb' AS b;
SELECT x FROM a.t;
INSERT INTO b.t VALUES (1);
-- expect: 1
SELECT x FROM a.t WHERE x > 0;
