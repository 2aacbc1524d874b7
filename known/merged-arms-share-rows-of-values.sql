-- A join of two rows with two gives four (lang_select.html). When the arms of the UNION ALL are
-- merged for the ORDER BY, both read the VALUES at once, and a row is lost.
-- min-version: 3.46.0
CREATE TABLE t(c UNIQUE);
INSERT INTO t VALUES (7);
-- expect: (7), (7), (7), (7)
SELECT c FROM (SELECT c FROM t UNION ALL SELECT c FROM t), (VALUES (1), (2)) ORDER BY c;
