-- On an INT column, a bound of the LIKE range became a number and hid the text.
-- Restated from https://www.sqlite.org/src/tktview?name=b1d8c79314
-- wrong-on: 3.28.0
CREATE TABLE sku(code INT PRIMARY KEY COLLATE NOCASE);
INSERT INTO sku VALUES(' 7-');
-- expect: ' 7-'
SELECT code FROM sku WHERE code LIKE ' 7-';
