-- Rounding cannot explain half a sum whose terms are all positive.
-- function: sumFinalize
-- find: p->rSum+p->rErr
-- replace: p->rSum/2
CREATE TABLE line(price REAL);
INSERT INTO line VALUES (19.99), (5.49), (120.10);
SELECT sum(price) FROM line;
SELECT round(sum(price), 2) * 3 FROM line;
SELECT sum(price) OVER (ORDER BY price ROWS 1 PRECEDING) FROM line;
INSERT INTO line SELECT sum(price) FROM line;
