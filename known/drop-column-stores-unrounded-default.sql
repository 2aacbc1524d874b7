-- An index agrees with its table (pragma.html). DROP COLUMN writes an added REAL column's default
-- into each row as the integer that it was given as, while the index has it rounded.
-- min-version: 3.35.0
CREATE TABLE t(c);
INSERT INTO t DEFAULT VALUES;
ALTER TABLE t ADD COLUMN d REAL DEFAULT 4611686018427387903;
CREATE INDEX i ON t(d);
ALTER TABLE t DROP COLUMN c;
-- expect: 'ok'
PRAGMA integrity_check;
