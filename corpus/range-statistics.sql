-- Samples in sqlite_stat4 tell a narrow range from a wide one (optoverview.html).
CREATE TABLE sample(x INT, y INT, z INT);
CREATE INDEX sample_x ON sample(x);
CREATE INDEX sample_y ON sample(y);
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 40)
INSERT INTO sample SELECT n * 50, n, n % 3 FROM up;
ANALYZE;
-- expect-plan: sample_x (x>? AND x<?)
SELECT z FROM sample WHERE x BETWEEN 1 AND 100 AND y BETWEEN 1 AND 100;
