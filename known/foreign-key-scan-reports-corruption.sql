-- RESTRICT makes the UPDATE fail as a broken constraint (foreignkeys.html). The search for child
-- rows uses a partial index that the UPDATE has already changed, and reports a malformed database.
PRAGMA foreign_keys = 1;
CREATE TABLE t(a TEXT UNIQUE, b TEXT REFERENCES t(a) ON UPDATE RESTRICT);
INSERT INTO t VALUES ('x', 'x');
CREATE INDEX i ON t(1) WHERE b NOTNULL;
-- expect-error: FOREIGN KEY
UPDATE t SET a = 1;
