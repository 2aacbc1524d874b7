-- Every row meets its table's constraints (pragma.html). ADD CHECK tests the rows with the built-in
-- LIKE, and so keeps one that the connection's LIKE rejects.
-- min-version: 3.53.0
PRAGMA case_sensitive_like = ON;
CREATE TABLE t(a);
INSERT INTO t VALUES ('B');
-- expect-error: constraint failed
ALTER TABLE t ADD CHECK (a LIKE 'b');
