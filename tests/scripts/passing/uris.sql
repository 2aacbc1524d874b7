-- A name that starts with file: is a URI.
ATTACH 'file:m?mode=memory' AS one;
CREATE TABLE one.t(a);
DETACH one;
ATTACH 'file:m?mode=memory' AS two;
-- expect: 0
SELECT count(*) FROM two.sqlite_master;
.open kept.db
CREATE TABLE t(a);
.open file:kept.db?mode=ro
-- expect-error: readonly
INSERT INTO t VALUES (1);
