-- Uniqueness is checked row by row and in any order, so the UPDATE may fail or succeed
-- (lang_update.html, lang_conflict.html).
-- excused-as: nothing
CREATE TABLE seat(num INTEGER UNIQUE, guest TEXT);
INSERT INTO seat VALUES (1, 'ann'), (2, 'bob');
UPDATE seat SET num = num + 1 WHERE guest <> '';
