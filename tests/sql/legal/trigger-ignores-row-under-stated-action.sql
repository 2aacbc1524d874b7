-- RAISE(IGNORE) skips the row whatever conflict action the statement names (lang_createtrigger.html).
-- excused-as: nothing
CREATE TABLE t(a);
CREATE TRIGGER skip BEFORE INSERT ON t BEGIN SELECT RAISE(IGNORE); END;
INSERT OR ROLLBACK INTO t VALUES (1);
-- expect: 0
SELECT count(*) FROM t;
