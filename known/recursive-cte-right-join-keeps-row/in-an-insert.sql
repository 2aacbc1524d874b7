-- An outer join pads unmatched rows (lang_select.html). RIGHT JOIN does not pad the recursive table,
-- so the INSERT stores a row too few.
-- min-version: 3.39.0
CREATE TABLE t(a);
INSERT INTO t VALUES (NULL);
CREATE TABLE u(a);
WITH w AS (SELECT 1 AS a UNION SELECT w.a FROM w RIGHT JOIN t ON 0) INSERT INTO u SELECT * FROM w;
-- expect: (1), (NULL)
SELECT a FROM u;
