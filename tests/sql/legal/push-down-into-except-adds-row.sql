-- datatype3.html 3.3.1: the affinity may differ within one query. Pushed into the arms, the WHERE
-- empties the right side of the EXCEPT and not the left.
-- excused-as: mixed-affinity
CREATE TABLE t(a TEXT);
INSERT INTO t VALUES ('2');
SELECT * FROM (SELECT max(a) AS a FROM t EXCEPT SELECT a FROM t) WHERE a IS NOT 2;
