-- A view gives the rows of its query wherever it is named (lang_createview.html). A VALUES view
-- that is joined to itself is stored once, with NULL in the columns that its first use ignores.
-- min-version: 3.42.0
CREATE VIEW v(a, b) AS VALUES (1, 'x'), (2, NULL);
-- expect: ('x'), (NULL)
SELECT other.b FROM v, v AS other WHERE other.a = v.a;
