-- In a transaction, an UPDATE of an FTS4 table that fails on its new docid has deleted the row.
-- Restated from https://sqlite.org/bugs/forumpost/250f323f45
-- wrong-on: 3.52.0 3.54.1
CREATE VIRTUAL TABLE f USING fts4(x);
INSERT INTO f(docid, x) VALUES (1, 'one');
BEGIN;
UPDATE OR REPLACE f SET docid = 'none' WHERE docid = 1;
COMMIT;
-- expect: 'one'
SELECT x FROM f;
