-- VACUUM may renumber rowids that no column names, so no oracle may run it here (lang_vacuum.html).
-- excused-as: nothing
CREATE TABLE item(n INTEGER);
INSERT INTO item(rowid, n) VALUES (50, 1);
-- expect: 1
SELECT n FROM item WHERE rowid = 50;
