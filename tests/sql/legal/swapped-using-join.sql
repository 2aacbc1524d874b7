-- USING takes its collation and its column from the left, so the tables cannot be swapped
-- (lang_select.html).
-- excused-as: nothing
CREATE TABLE loose(label TEXT COLLATE NOCASE);
CREATE TABLE exact(label TEXT);
INSERT INTO loose VALUES ('red');
INSERT INTO exact VALUES ('RED');
-- expect: 'red'
SELECT label FROM loose JOIN exact USING (label) WHERE label <> '';
