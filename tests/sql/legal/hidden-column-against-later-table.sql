-- CROSS JOIN reads t after words, so this is no search. The hidden column then gives the number of
-- the cursor, which rises with each run.
-- excused-as: nondeterministic not-modelled
CREATE TABLE t(b);
INSERT INTO t VALUES (4);
CREATE VIRTUAL TABLE words USING fts5(a);
INSERT INTO words VALUES ('x');
SELECT a FROM words CROSS JOIN t WHERE words = b;
