-- A type error in a STRICT table is a constraint error (stricttables.html), and ABORT must undo the
-- statement (lang_conflict.html). Inside a transaction, the first row stays changed.
-- min-version: 3.37.0
CREATE TABLE stock(qty INTEGER) STRICT;
INSERT INTO stock VALUES (1), (2);
BEGIN;
-- expect-error: cannot store TEXT value in INTEGER column
UPDATE stock SET qty = CASE qty WHEN 1 THEN 9 ELSE 'x' END;
COMMIT;
-- expect: 1
-- expect: 2
SELECT qty FROM stock;
PRAGMA reverse_unordered_selects = 1;
CREATE TABLE mixed(a INT, b ANY) STRICT;
INSERT INTO mixed VALUES (1, ''), (1, 0);
-- expect-error: cannot store TEXT value in INT column
UPDATE mixed SET a = b;
