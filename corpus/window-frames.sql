-- Frames slide by adding and removing rows, unless EXCLUDE forbids it (windowfunctions.html).
CREATE TABLE tide(hour INT, level INT);
INSERT INTO tide VALUES (1, 3), (2, 5), (2, 4), (5, NULL), (NULL, 1);
-- expect-plan: CO-ROUTINE
SELECT hour, sum(level) OVER (ORDER BY hour RANGE BETWEEN 1 PRECEDING AND 3 FOLLOWING) FROM tide;
-- expect-plan: CO-ROUTINE
SELECT hour, max(level) OVER (ORDER BY hour DESC GROUPS 1 PRECEDING EXCLUDE TIES) FROM tide;
-- expect-plan: CO-ROUTINE
SELECT hour, nth_value(level, 2) OVER (ORDER BY rowid ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING) FROM tide;
