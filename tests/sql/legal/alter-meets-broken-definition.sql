-- ALTER reads the whole schema again, and may fail on what was wrong with it all along.
-- excused-as: nothing
CREATE TABLE t(a);
CREATE TEMP TABLE elsewhere(a);
CREATE TABLE u(a);
CREATE TRIGGER r BEFORE INSERT ON u BEGIN UPDATE elsewhere SET a = 1; END;
-- expect-error: no such table
ALTER TABLE t RENAME TO v;
SELECT * FROM t;
