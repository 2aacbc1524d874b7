-- NOCASE sees nothing after a NUL, so DISTINCT may keep either string (datatype3.html,
-- lang_select.html).
-- excused-as: chosen-twin malformed-text
CREATE TABLE tag(label TEXT COLLATE NOCASE);
INSERT INTO tag VALUES (char(0, 49)), (char(0, 50));
SELECT 1 FROM (SELECT DISTINCT label FROM tag) WHERE hex(label) = '0032';
