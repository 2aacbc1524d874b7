-- An aggregate with ORDER BY or DISTINCT has a b-tree of its own (lang_aggfunc.html).
-- min-version: 3.44.2
CREATE TABLE step(recipe INT, num INT, action TEXT);
INSERT INTO step VALUES (1, 2, 'stir'), (1, 1, 'chop'), (2, 1, 'boil'), (2, 2, NULL);
-- expect-plan: TEMP B-TREE FOR group_concat(ORDER BY)
SELECT recipe, group_concat(action, '+' ORDER BY num), count(*) FILTER (WHERE num > 1) FROM step GROUP BY recipe;
