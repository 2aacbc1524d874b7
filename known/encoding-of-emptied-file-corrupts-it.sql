-- The encoding of a database that exists cannot change, and an attempt is ignored (pragma.html). Once
-- its emptied schema has been read, the next table is written in an encoding that the header does
-- not name.
.open data.db
CREATE TABLE old(a);
DROP TABLE old;
.open data.db
SELECT name FROM sqlite_master;
PRAGMA encoding = 'UTF-16be';
CREATE TABLE t(a);
.open data.db
-- expect: 'ok'
PRAGMA integrity_check;
