-- Skipping ahead for DISTINCT let through an inner row that ON rejects.
-- Restated from case 6040 of SQLite's test/distinct2.test (3.53.4)
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1 3.50.4 3.51.2 3.52.0
CREATE TABLE bar(height UNIQUE NOT NULL);
CREATE TABLE jump(cm UNIQUE);
INSERT INTO bar VALUES(5);
INSERT INTO jump VALUES(2);
WITH RECURSIVE seq(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM seq WHERE i<60) INSERT INTO jump SELECT NULL FROM seq;
ANALYZE;
-- expect: 5, NULL
SELECT DISTINCT height, cm FROM bar LEFT JOIN jump ON cm>height;
