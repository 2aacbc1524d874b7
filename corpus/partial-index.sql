-- A partial index serves a query whose WHERE implies its own (partialindex.html).
CREATE TABLE purchase(num INT, parent INT, rush INT);
CREATE INDEX purchase_parent ON purchase(parent) WHERE parent IS NOT NULL;
CREATE INDEX purchase_rush ON purchase(num) WHERE rush = 1 OR rush = 2;
INSERT INTO purchase VALUES (1, NULL, 0), (2, 1, 1), (3, 1, 2), (4, 2, NULL);
-- expect-plan: purchase_parent (parent>?)
SELECT num FROM purchase WHERE parent > 0;
-- expect-plan: purchase_rush (num=?)
SELECT parent FROM purchase WHERE num = 2 AND rush = 1;
-- expect-no-plan: purchase_rush
SELECT parent FROM purchase WHERE num = 4;
