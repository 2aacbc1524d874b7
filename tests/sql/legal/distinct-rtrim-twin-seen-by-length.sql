-- DISTINCT may keep either of two strings that RTRIM finds equal, and length() tells which
-- (lang_select.html).
-- excused-as: chosen-twin
CREATE TABLE word(body TEXT COLLATE RTRIM);
INSERT INTO word VALUES ('ox'), ('ox  ');
SELECT body FROM (SELECT DISTINCT body FROM word) WHERE length(body) = 4;
