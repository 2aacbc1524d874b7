-- datatype3.html 3.3.1: a compound whose arms differ in affinity may apply any of them. With COLLATE
-- in the ORDER BY, the integer of one arm is made a real by the other arm's column.
-- excused-as: mixed-affinity
CREATE TABLE t(c REAL);
SELECT c FROM t UNION SELECT 1 ORDER BY 1 COLLATE NOCASE;
