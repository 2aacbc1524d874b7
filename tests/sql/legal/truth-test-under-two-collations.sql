-- IS FALSE is a test of truth under any number of COLLATEs, where IS 0 is a comparison
-- (lang_expr.html).
-- excused-as: nothing
CREATE TABLE word(w);
INSERT INTO word VALUES ('a');
SELECT w FROM word WHERE w IS NOT FALSE COLLATE NOCASE COLLATE BINARY;
