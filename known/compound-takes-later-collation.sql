-- A compound operator compares under a collation of its own two operands (lang_select.html). This
-- INTERSECT takes that of the arm after it.
CREATE TABLE t(a COLLATE NOCASE);
-- expect: no rows
SELECT 'x' INTERSECT SELECT 'X' UNION SELECT a FROM t;
