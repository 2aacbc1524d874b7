-- DROP CONSTRAINT did not find a constraint by a quoted name.
-- wrong-on: 3.52.0
CREATE TABLE stock(qty INT CONSTRAINT "not negative" CHECK (qty >= 0));
CREATE VIEW amounts AS SELECT qty FROM stock;
ALTER TABLE stock DROP CONSTRAINT "not negative";
INSERT INTO stock VALUES (-2);
-- expect: -2
SELECT qty FROM stock;
