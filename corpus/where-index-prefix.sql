-- Equalities on the first columns of an index and a range on the next (optoverview.html).
CREATE TABLE reading(site INT, day INT, hour INT, value REAL);
CREATE INDEX reading_when ON reading(site, day, hour);
INSERT INTO reading VALUES (1, 1, 6, 0.5), (1, 1, 18, 2.0), (1, 2, 6, NULL), (2, NULL, 6, 1.5);
-- expect-plan: reading_when (site=? AND day=? AND hour>?)
SELECT value FROM reading WHERE site = 1 AND day IN (1, 2) AND hour > 5;
-- expect-plan: reading_when (site=? AND day=?)
SELECT value FROM reading WHERE site IS 2 AND day IS NULL;
-- expect-plan: reading_when (site=?)
SELECT value FROM reading WHERE 1 = site AND hour = 6;
