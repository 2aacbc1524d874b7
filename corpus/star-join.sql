-- A large table joined to several small ones (queryplanner-ng.html).
-- min-version: 3.36.0
CREATE TABLE sale(shop INT, item INT, day INT, clerk INT, amount INT);
CREATE TABLE shop(id INTEGER PRIMARY KEY, town TEXT);
CREATE TABLE item(id INTEGER PRIMARY KEY, kind TEXT);
INSERT INTO sale VALUES (1, 1, 1, 2, 5), (2, 1, 2, 1, 7), (2, NULL, 1, 1, 9);
INSERT INTO shop VALUES (1, 'x'), (2, 'y');
INSERT INTO item VALUES (1, 'nut'), (2, 'bolt');
-- expect-plan: SCAN sale
SELECT a.town, b.kind, sum(amount) FROM shop AS a, item AS b, shop AS c, item AS d, sale
WHERE a.id = sale.shop AND b.id = sale.item AND c.id = clerk AND d.id = day GROUP BY 1, 2;
