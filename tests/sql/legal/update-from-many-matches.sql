-- Either of two matching rows may supply the new value (lang_update.html).
-- excused-as: write-order
PRAGMA reverse_unordered_selects = ON;
CREATE TABLE stock(qty INTEGER);
CREATE TABLE delivery(size INTEGER);
INSERT INTO stock VALUES (0);
INSERT INTO delivery VALUES (3), (4);
UPDATE stock SET qty = size FROM delivery WHERE size > 0;
