-- A subquery cannot search the table outside it. The hidden column then gives the number of the
-- cursor, which rises with each run.
-- excused-as: nondeterministic not-modelled
CREATE VIRTUAL TABLE words USING fts5(a);
INSERT INTO words VALUES ('x');
SELECT a FROM words WHERE (SELECT 1 WHERE words = 4);
