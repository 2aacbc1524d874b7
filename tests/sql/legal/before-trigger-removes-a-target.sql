-- A BEFORE trigger deletes a row that the UPDATE is after, so the result is undefined
-- (lang_createtrigger.html).
-- excused-as: nothing
PRAGMA reverse_unordered_selects = ON;
CREATE TABLE item(n INTEGER);
INSERT INTO item VALUES (2), (1);
CREATE TRIGGER item_gone BEFORE UPDATE ON item BEGIN DELETE FROM item WHERE n = 1; END;
UPDATE item SET n = n + 10 WHERE n > 0;
