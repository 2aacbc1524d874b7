-- Two rows tie for max(), and a bare column may come from either (lang_select.html).
-- excused-as: bare-column
CREATE TABLE bid(price INTEGER, buyer TEXT);
INSERT INTO bid VALUES (9, 'ann'), (9, 'bob');
CREATE INDEX bid_price ON bid(price, buyer);
SELECT buyer, max(price) FROM bid WHERE price > 0;
