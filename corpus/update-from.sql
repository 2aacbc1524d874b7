-- UPDATE FROM joins its target to other tables (lang_update.html).
-- min-version: 3.36.0
CREATE TABLE shelf(item INT PRIMARY KEY, qty INT);
CREATE TABLE sold(item INT, qty INT);
INSERT INTO shelf VALUES (1, 10), (2, 20), (3, NULL);
INSERT INTO sold VALUES (1, 2), (1, 3), (3, 1);
-- expect-plan: MATERIALIZE daily
UPDATE shelf SET qty = qty - n FROM (SELECT item, sum(qty) AS n FROM sold GROUP BY item) AS daily
WHERE shelf.item = daily.item;
