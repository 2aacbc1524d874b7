-- The constraint's own ON CONFLICT IGNORE makes a plain UPDATE pass over a row
-- (lang_conflict.html).
-- excused-as: nothing
CREATE TABLE seat(num INTEGER NOT NULL ON CONFLICT IGNORE);
INSERT INTO seat VALUES (1), (2);
UPDATE seat SET num = nullif(num, 1) WHERE num > 0;
-- expect: 1
-- expect: 2
SELECT num FROM seat;
