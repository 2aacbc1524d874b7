-- The outer query is copied into each arm of a UNION ALL (optoverview.html).
CREATE TABLE spring(day INT PRIMARY KEY, rain REAL);
CREATE TABLE autumn(day INT PRIMARY KEY, rain REAL);
CREATE TABLE feast(day INT);
CREATE VIEW year AS SELECT * FROM spring UNION ALL SELECT * FROM autumn;
INSERT INTO spring VALUES (1, 0.5), (2, NULL);
INSERT INTO autumn VALUES (2, 4), (3, 1);
INSERT INTO feast VALUES (2), (4);
-- expect-no-plan: year
SELECT rain FROM year WHERE day = 2;
-- expect-no-plan: year
SELECT rain FROM feast JOIN year USING (day);
