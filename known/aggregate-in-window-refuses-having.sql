-- A query with an aggregate among its results may have HAVING (lang_select.html). It is refused if
-- the aggregate stands inside a window call, and so is an outer WHERE that SQLite turns into one.
-- min-version: 3.39.0
-- expect: 1
SELECT max(count(*)) OVER () HAVING 1;
-- expect: 1
SELECT 1 FROM (SELECT count(*) OVER (PARTITION BY count(*))) WHERE 1;
