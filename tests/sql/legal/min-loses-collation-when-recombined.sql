-- The result of min() has no collation, so a minimum of minimums must restate it (datatype3.html).
-- excused-as: nothing
CREATE TABLE tag(label TEXT COLLATE NOCASE, pos INTEGER);
INSERT INTO tag VALUES ('ant', 1), ('Bee', 2);
-- expect: 'ant'
SELECT min(label) FROM tag WHERE pos = 1;
