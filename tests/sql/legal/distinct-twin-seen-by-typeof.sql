-- DISTINCT may keep 1 or 1.0, and typeof() tells which (lang_select.html, optoverview.html).
-- excused-as: chosen-twin
CREATE TABLE reading(amount, pos INTEGER);
INSERT INTO reading VALUES (1, 2), (1.0, 1);
SELECT amount FROM (SELECT DISTINCT amount FROM reading) WHERE typeof(amount) = 'real';
