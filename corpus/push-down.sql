-- An outer WHERE term is copied into a subquery that stays (optoverview.html).
-- min-version: 3.41.1
CREATE TABLE wage(dept INT, pay INT);
CREATE INDEX wage_dept ON wage(dept);
INSERT INTO wage VALUES (1, 10), (1, 10), (2, 30), (NULL, 5);
-- expect-plan: wage_dept (dept=?)
SELECT * FROM (SELECT dept, sum(pay) AS total FROM wage GROUP BY dept) WHERE dept = 1 AND total > 5;
-- expect-plan: wage_dept (dept>?)
SELECT * FROM (SELECT DISTINCT dept, pay FROM wage) WHERE dept > 1;
-- expect-plan: wage_dept (dept=?)
SELECT * FROM (SELECT dept, pay FROM wage UNION SELECT dept, pay FROM wage WHERE pay > 5) WHERE dept = 2;
