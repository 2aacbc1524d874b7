-- The column that FULL JOIN ... USING merges is sorted under NOCASE by some releases and under
-- BINARY by others. No document says which, so the statement goes unchecked.
-- excused-as: unchecked
CREATE TABLE plain(a);
CREATE TABLE folded(a COLLATE NOCASE);
INSERT INTO plain VALUES ('B');
INSERT INTO folded VALUES ('a');
SELECT * FROM folded FULL JOIN plain USING (a) ORDER BY 1;
