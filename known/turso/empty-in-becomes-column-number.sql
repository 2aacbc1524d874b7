-- ORDER BY 1 IN () is taken for a column number.
-- engine: turso
-- expect: 1
SELECT 1 ORDER BY 1 IN ();
