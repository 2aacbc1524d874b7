-- HAVING may see the group's key as 1 or as 1.0, and they divide differently (lang_select.html).
-- excused-as: chosen-twin
CREATE TABLE reading(amount, pos INTEGER);
INSERT INTO reading VALUES (1, 2), (1.0, 1);
SELECT count(*) FROM reading GROUP BY amount HAVING amount / 2 > 0;
