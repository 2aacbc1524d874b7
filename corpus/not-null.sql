-- IS NOT NULL becomes a range, and is dropped for a NOT NULL column (changes.html, 3.35.0).
CREATE TABLE order_line(item INT NOT NULL, coupon INT, qty INT);
CREATE INDEX line_coupon ON order_line(coupon);
CREATE INDEX line_item ON order_line(item);
INSERT INTO order_line VALUES (1, NULL, 2), (2, 7, 1), (3, NULL, 5);
-- expect-plan: line_coupon (coupon>?)
SELECT coupon FROM order_line WHERE coupon IS NOT NULL;
-- expect-no-plan: line_item
SELECT qty FROM order_line WHERE item IS NULL;
