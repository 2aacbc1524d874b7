-- A type error in a STRICT table is a constraint error (stricttables.html), and ABORT must undo the
-- statement (lang_conflict.html). Inside a transaction, the first row stays changed.
-- wrong-on: 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1 3.50.4 3.51.2 3.52.0 3.54.1
CREATE TABLE stock(qty INTEGER) STRICT;
INSERT INTO stock VALUES (1), (2);
BEGIN;
-- expect-error: cannot store TEXT value in INTEGER column
UPDATE stock SET qty = CASE qty WHEN 1 THEN 9 ELSE 'x' END;
COMMIT;
-- expect: 1
-- expect: 2
SELECT qty FROM stock;
