-- While an UPDATE deletes a row that is in its way, SQLite may refuse other writes to the table
-- (rescode.html, SQLITE_CONSTRAINT_PINNED).
-- excused-as: undocumented
PRAGMA recursive_triggers = 1;
CREATE TABLE t(a UNIQUE, b);
INSERT INTO t VALUES (1, 'moves'), (0, 'goes');
CREATE TRIGGER r BEFORE DELETE ON t BEGIN INSERT INTO t VALUES (2, 'new'); END;
UPDATE OR REPLACE t SET a = 0 WHERE b = 'moves';
