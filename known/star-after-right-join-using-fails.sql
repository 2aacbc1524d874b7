-- A star stands for all columns (lang_select.html). After RIGHT or FULL JOIN ... USING it is called
-- ambiguous if a later table has a column of the same name.
-- min-version: 3.39.0
CREATE TABLE t(a);
CREATE TABLE u(a);
INSERT INTO u VALUES (1);
-- expect: 1, 1
SELECT * FROM t RIGHT JOIN u USING (a), u AS later;
