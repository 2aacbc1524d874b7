-- Any spelling in a NOCASE group may stand for it (lang_select.html).
-- excused-as: chosen-twin
CREATE TABLE tag(label TEXT COLLATE NOCASE, pos INTEGER);
INSERT INTO tag VALUES ('red', 2), ('RED', 1);
CREATE INDEX tag_label ON tag(label, pos);
SELECT label FROM tag WHERE pos > 0 GROUP BY label;
