-- RIGHT JOIN pads only the rows that have no match (lang_select.html). In parentheses and after
-- another table, a constant of its left side is NULL in later rounds.
-- min-version: 3.46.0
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (2);
-- expect: 8
SELECT count(s.a) FROM t, ((SELECT 1 AS a FROM (VALUES (1), (2))) AS s RIGHT JOIN t AS u);
