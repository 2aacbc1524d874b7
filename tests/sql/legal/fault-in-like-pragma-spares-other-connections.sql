-- If this pragma runs out of memory, SQLite marks the built-in LIKE as case-sensitive for the whole
-- process. A trial of that fault would spoil every later connection.
-- excused-as: nothing
.open data.db
CREATE TABLE t(a TEXT UNIQUE);
INSERT INTO t VALUES ('a'), ('A');
PRAGMA case_sensitive_like = 1;
.open data.db
-- expect: 2
SELECT count(*) FROM t WHERE a LIKE 'a%';
