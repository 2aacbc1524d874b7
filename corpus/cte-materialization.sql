-- A common table expression is stored if it is used twice, or if it says so (lang_with.html).
-- min-version: 3.39.1
CREATE TABLE trip(driver INT, km INT);
INSERT INTO trip VALUES (1, 10), (1, 20), (2, 15), (NULL, 5);
-- expect-plan: MATERIALIZE total
WITH total AS (SELECT driver, sum(km) AS km FROM trip GROUP BY driver)
SELECT a.driver, b.driver FROM total AS a JOIN total AS b ON a.km > b.km;
-- expect-plan: MATERIALIZE far
WITH far AS MATERIALIZED (SELECT * FROM trip WHERE km > 5) SELECT km FROM far WHERE driver = 1;
-- expect-no-plan: MATERIALIZE
WITH far AS NOT MATERIALIZED (SELECT * FROM trip WHERE km > 5)
SELECT a.km, b.km FROM far AS a JOIN far AS b USING (driver);
