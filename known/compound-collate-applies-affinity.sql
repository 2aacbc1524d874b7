-- A compound SELECT applies no affinity to its rows (lang_select.html). With COLLATE in the
-- ORDER BY, an integer from one arm is made a real by the other arm's column.
-- min-version: 3.28.0
CREATE TABLE t(c REAL);
-- expect: 1
SELECT c FROM t UNION SELECT 1 ORDER BY 1 COLLATE NOCASE;
