-- sum(DISTINCT) may keep 1 or 1.0, and they divide differently (lang_aggfunc.html).
-- excused-as: chosen-twin
CREATE TABLE reading(amount, pos INTEGER);
INSERT INTO reading VALUES (1, 2), (1.0, 1);
CREATE INDEX reading_pos ON reading(pos, amount);
SELECT sum(DISTINCT amount) / 2 FROM reading WHERE pos > 0;
