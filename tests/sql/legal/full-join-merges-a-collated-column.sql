-- The column that FULL JOIN ... USING merges is sorted under NOCASE by some releases and under
-- BINARY by others. No document says which, so it gets only the checks that go by its text.
-- excused-as: nothing
CREATE TABLE plain(a);
CREATE TABLE folded(a COLLATE NOCASE);
INSERT INTO plain VALUES ('B');
INSERT INTO folded VALUES ('a');
SELECT * FROM folded FULL JOIN plain USING (a) ORDER BY 1;
