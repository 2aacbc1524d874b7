-- A term on a hidden column is the table's argument and not a filter (vtab.html).
-- excused-as: not-modelled
CREATE TABLE item(n INTEGER);
INSERT INTO item VALUES (2), (1);
-- expect: 4
-- expect: 5
SELECT value FROM json_each WHERE json = '[4, 5]';
