-- json_set() keeps the quotes of a quoted path label as part of the new key.
-- Restated from https://github.com/dolthub/doltlite/commit/fe9a832e8
-- wrong-on: 3.28.0
CREATE TABLE prefs(doc TEXT);
INSERT INTO prefs VALUES ('{"lang":"fi"}');
UPDATE prefs SET doc = json_set(doc, '$."zoom"', 3);
-- expect: 1, '{"lang":"fi","zoom":3}'
SELECT json_valid(doc), doc FROM prefs;
