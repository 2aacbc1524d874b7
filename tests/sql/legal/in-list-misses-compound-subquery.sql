-- datatype3.html 3.3.1: each use of a compound's column may see another arm's affinity. The list
-- takes the text affinity of the last arm, where `= 1` does not.
-- excused-as: mixed-affinity
CREATE TABLE t(b TEXT);
INSERT INTO t VALUES ('x');
SELECT (SELECT 1 UNION ALL SELECT b WHERE 0) = 1,
  (SELECT 1 UNION ALL SELECT b WHERE 0) IN (1, 2, 3) FROM t;
