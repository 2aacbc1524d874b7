-- The column has the affinity of either arm (datatype3.html), and REAL makes 1.0 of the 1.
-- excused-as: mixed-affinity
CREATE TABLE t(r REAL);
SELECT * FROM (SELECT (SELECT 1 UNION ALL SELECT r FROM t) GROUP BY 1);
