-- ROLLBACK TO leaves ten rows changed, when an inner savepoint was released at exactly 254
-- journalled pages.
-- Restated from https://www.sqlite.org/releaselog/3_37_2.html
-- wrong-on: 3.36.0
CREATE TABLE slab(id INTEGER PRIMARY KEY, fill TEXT);
BEGIN;
INSERT INTO slab WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 300) SELECT n, printf('%.3000c', 'a') FROM up;
SAVEPOINT outer_step;
UPDATE slab SET fill = printf('%.3000c', 'b') WHERE id <= 254;
SAVEPOINT inner_step;
UPDATE slab SET fill = printf('%.3000c', 'c') WHERE id = 1;
RELEASE inner_step;
UPDATE slab SET fill = printf('%.3000c', 'd') WHERE id > 290;
ROLLBACK TO outer_step;
COMMIT;
-- expect: 'a', 300
SELECT substr(fill, 1, 1), count(*) FROM slab GROUP BY 1;
