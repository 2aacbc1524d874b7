-- A STRICT type may be tested before the trigger that would skip the row.
-- excused-as: undocumented
CREATE TABLE t(a INTEGER) STRICT;
CREATE TRIGGER r BEFORE INSERT ON t BEGIN SELECT RAISE(IGNORE); END;
INSERT INTO t VALUES ('x');
SELECT a FROM t;
