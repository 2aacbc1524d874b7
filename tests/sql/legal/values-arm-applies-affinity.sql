-- datatype3.html 3.3.1: the affinity of the first row of VALUES may be applied to the next.
-- excused-as: mixed-affinity
CREATE TABLE t(a REAL);
SELECT 1 UNION ALL VALUES ((SELECT a FROM t)), (1);
