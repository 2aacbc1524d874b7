-- A subquery gives its query's rows (lang_select.html). When it is stored, the column that FULL JOIN
-- merges takes the affinity of the left side, whichever side its value came from.
-- min-version: 3.39.0
CREATE TABLE l(a REAL);
CREATE TABLE r(a);
INSERT INTO r VALUES (1);
-- expect: 1
SELECT s.a FROM r CROSS JOIN (SELECT * FROM l NATURAL FULL JOIN r LIMIT 9) AS s;
