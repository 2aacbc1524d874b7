-- The affinity of a compound's column is that of any one arm (datatype3.html), so a table that is
-- made from it need not be REAL.
-- excused-as: nothing
CREATE TABLE price AS SELECT CAST(1 AS REAL) AS amount UNION ALL SELECT NULL;
UPDATE price SET amount = 1;
-- expect: 2
SELECT count(*) FROM price WHERE amount = 1;
