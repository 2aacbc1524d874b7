-- The encoding of a database that exists cannot change, and an attempt is ignored (pragma.html). If
-- its tables have been dropped, the next one is written in an encoding that the header does not name.
.open data.db
CREATE TABLE old(a);
DROP TABLE old;
.open data.db
PRAGMA encoding = 'UTF-16be';
CREATE TABLE t(a);
.open data.db
-- expect: 'ok'
PRAGMA integrity_check;
