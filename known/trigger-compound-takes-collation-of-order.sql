-- ORDER BY has no say in which rows of a compound are equal (lang_select.html). In a trigger its
-- COLLATE decides. The same statement is right outside one.
CREATE TABLE t(a);
CREATE TABLE log(a);
CREATE TRIGGER r AFTER INSERT ON t BEGIN
  INSERT INTO log SELECT 'b' COLLATE NOCASE EXCEPT SELECT 'B' ORDER BY 1 COLLATE RTRIM;
END;
INSERT INTO t VALUES (1);
-- expect: 0
SELECT count(*) FROM log;
