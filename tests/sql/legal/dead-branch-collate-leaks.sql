-- COLLATE decides the comparison even from a branch that never runs, so folding must keep it
-- (datatype3.html).
-- excused-as: nothing
CREATE TABLE tag(label TEXT);
INSERT INTO tag VALUES ('red');
-- expect: 'red'
SELECT label FROM tag WHERE label = CASE WHEN 0 THEN '' COLLATE NOCASE ELSE 'RED' END;
