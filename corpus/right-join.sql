-- RIGHT and FULL joins make a second pass for the rows that matched nothing (optoverview.html).
-- min-version: 3.39.1
CREATE TABLE plan_row(code INT PRIMARY KEY, wanted INT);
CREATE TABLE stock_row(code INT, held INT);
INSERT INTO plan_row VALUES (1, 5), (2, 6);
INSERT INTO stock_row VALUES (2, 7), (3, 8), (NULL, 9);
-- expect-plan: RIGHT-JOIN stock_row
SELECT code, wanted, held FROM plan_row FULL JOIN stock_row USING (code) WHERE code IS NOT 1;
-- expect-plan: RIGHT-JOIN plan_row
SELECT held, wanted FROM stock_row RIGHT JOIN plan_row ON stock_row.code = plan_row.code;
