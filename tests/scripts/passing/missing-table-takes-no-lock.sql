-- A statement that does not compile leaves its transaction without a lock.
.open data.db
BEGIN;
-- expect-error: no such table
SELECT a FROM t;
.connection 1
.open data.db
CREATE TABLE t(a);
-- expect: 0
SELECT count(*) FROM t;
