-- A constant is carried along equalities to another table's index (optoverview.html).
CREATE TABLE account(num INT, branch INT);
CREATE TABLE payment(num INT, cents INT);
CREATE INDEX payment_num ON payment(num);
INSERT INTO account VALUES (7, 1), (8, 1);
INSERT INTO payment VALUES (7, 100), (7, NULL), (9, 5);
-- expect-plan: payment_num (num=?)
SELECT cents FROM payment CROSS JOIN account WHERE payment.num = account.num AND account.num = 7;
-- expect-plan: payment_num (num>?)
SELECT cents FROM payment CROSS JOIN account WHERE payment.num > account.num AND account.num = 7;
