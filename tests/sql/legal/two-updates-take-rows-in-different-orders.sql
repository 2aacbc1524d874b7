-- Each statement of a trigger has its own order of rows. If the second UPDATE starts with the key
-- 1, it fails before it has changed a row.
-- excused-as: write-order
CREATE TABLE t(a PRIMARY KEY, b) WITHOUT ROWID;
INSERT INTO t VALUES (2, 1), (1, 1);
CREATE TRIGGER r BEFORE INSERT ON t BEGIN UPDATE t SET b = 0; UPDATE t SET (a, b) = (2, 1); END;
INSERT OR FAIL INTO t DEFAULT VALUES;
