-- An index on a comparison, beside a FULL JOIN with a constant, ends in "index key does not match expected index column".
-- engine: postgres
CREATE TABLE t(b numeric);
CREATE INDEX i ON t((b = 'NaN'));
-- expect: 'NaN', NULL
SELECT * FROM (VALUES ('NaN'::numeric)) AS v FULL JOIN t ON b = column1 WHERE (column1 = 1) = FALSE;
