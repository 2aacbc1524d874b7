-- A debug build fails the assertion pColl!=0 in constructAutomaticIndex: the comparison holds a
-- COLLATE, but inside a row value, where the search for it does not look.
-- needs-build: address
CREATE TABLE t(c);
SELECT * FROM t, t AS u WHERE u.c = ((1, 1 COLLATE BINARY) = (1, 1));
