-- OR FAIL keeps what the statement changed before it failed (lang_conflict.html).
-- excused-as: nothing
CREATE TABLE seat(num INTEGER CHECK (num < 12));
INSERT INTO seat VALUES (1), (2);
-- expect-error: CHECK constraint failed
UPDATE OR FAIL seat SET num = num + 10 WHERE num > 0;
