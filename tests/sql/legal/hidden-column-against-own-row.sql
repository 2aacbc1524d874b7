-- A search cannot start from the row that it is to find. The hidden column then gives the number of
-- the cursor, which rises with each run.
-- excused-as: nondeterministic not-modelled
CREATE VIRTUAL TABLE words USING fts5(a);
INSERT INTO words VALUES ('x');
SELECT a FROM words WHERE words = rowid + 3;
