-- A lone min() or max() is one seek in an index (optoverview.html).
-- min-version: 3.36.0
CREATE TABLE bid(lot INT, amount INT);
CREATE INDEX bid_amount ON bid(lot, amount);
INSERT INTO bid VALUES (1, NULL), (1, 5), (1, 8), (2, 3), (NULL, 9);
-- expect-plan: SEARCH bid USING COVERING INDEX bid_amount
SELECT min(lot) FROM bid;
-- expect-plan: bid_amount (lot=? AND amount<?)
SELECT max(amount) FROM bid WHERE lot IN (1, 2) AND amount < 8;
