-- An aggregate in HAVING is over the query's own rows (lang_select.html). In a list of row values,
-- it counts the list's one row instead.
-- min-version: 3.39.0
CREATE TABLE t(a);
-- expect: no rows
SELECT count(*) FROM t HAVING (1, 1) IN ((1, count(*)));
-- expect: 1
SELECT (1, 1) IN ((count(*), 1), (1, 1));
