-- DELETE without WHERE empties the table without visiting its rows (lang_delete.html).
-- min-version: 3.36.0
CREATE TABLE cache(k INT UNIQUE, v TEXT);
INSERT INTO cache VALUES (1, 'a'), (2, 'b'), (3, NULL);
BEGIN;
-- expect-plan: (k>?)
DELETE FROM cache WHERE k > 2 RETURNING v;
-- expect-no-plan: SCAN
DELETE FROM cache;
ROLLBACK;
-- expect-plan: (k<?)
SELECT v FROM cache WHERE k < 3;
