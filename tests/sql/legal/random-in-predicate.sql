-- Each call of random() may give another value (deterministic.html).
-- excused-as: nondeterministic
CREATE TABLE item(n INTEGER);
INSERT INTO item WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 64) SELECT n FROM up;
SELECT n FROM item WHERE random() > n;
