-- RAISE(IGNORE) stops the deletion that REPLACE needs (lang_createtrigger.html). No page says what
-- becomes of the new row.
-- excused-as: nothing
PRAGMA recursive_triggers = 1;
CREATE TABLE t(a UNIQUE);
INSERT INTO t VALUES (1), (2);
CREATE TRIGGER r BEFORE DELETE ON t BEGIN SELECT RAISE(IGNORE); END;
-- expect-error: UNIQUE
INSERT OR REPLACE INTO t VALUES (1);
-- expect-error: UNIQUE
UPDATE OR REPLACE t SET a = 1 WHERE a = 2;
SELECT * FROM t;
