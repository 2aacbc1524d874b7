-- A row stored under ignore_check_constraints makes integrity_check complain, rightly
-- (pragma.html).
-- excused-as: unsafe-pragma
CREATE TABLE item(n INTEGER CHECK (n > 0));
PRAGMA ignore_check_constraints = ON;
INSERT INTO item VALUES (-1), (1);
PRAGMA ignore_check_constraints = OFF;
DELETE FROM item WHERE n = 1;
-- expect: -1
SELECT n FROM item;
