-- RAISE(IGNORE) abandons the rest of the work on a row, which may include returning it
-- (lang_createtrigger.html).
-- min-version: 3.35.0
-- excused-as: undocumented
CREATE TABLE t(a);
CREATE TEMP TRIGGER quiet AFTER INSERT ON t BEGIN SELECT RAISE(IGNORE); END;
INSERT INTO t VALUES (1) RETURNING a;
SELECT a FROM t;
