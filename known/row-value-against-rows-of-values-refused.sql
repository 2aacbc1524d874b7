-- A row value may be compared with a subquery of as many columns (rowvalue.html). In a DELETE, that is
-- refused if the subquery is a VALUES of several rows.
-- min-version: 3.46.0
CREATE TABLE t(b);
-- expect: no rows
DELETE FROM t WHERE (1, 1) = (VALUES (1, 1), (1, 1));
