-- Arithmetic takes the longest prefix of a text that is a number (lang_expr.html). In a UTF-16
-- database, a later character above U+00FF cuts that prefix at the decimal point.
PRAGMA encoding = 'UTF-16le';
CREATE TABLE t(price);
INSERT INTO t VALUES ('2.5 €');
-- expect: 2.5
SELECT price + 0 FROM t;
