-- RIGHT JOIN scans its right table, so this is no search. The hidden column then gives the number of
-- the cursor, which is 1 only the first time.
-- excused-as: nondeterministic not-modelled
CREATE TABLE t(a);
INSERT INTO t VALUES ('x');
CREATE VIRTUAL TABLE words USING fts5(a, content=t);
SELECT 1 FROM t RIGHT JOIN words WHERE words = 1;
