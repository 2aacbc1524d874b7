-- Strict JSON made by editing JSON5 is called invalid, because the cached parse still bears the
-- input's mark.
-- Restated from https://sqlite.org/bugs/forumpost/1339f93b28
-- wrong-on: 3.52.0
CREATE TABLE setting(doc TEXT);
INSERT INTO setting VALUES ('{"mask":0xFF}');
-- expect: 1
SELECT json_valid(json_insert(doc, '$.on', 1)) FROM setting;
