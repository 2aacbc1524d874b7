-- With a COLLATE in its ORDER BY, a compound is read as a subquery in FROM, whose column may take
-- either arm's affinity (datatype3.html).
-- excused-as: mixed-affinity
CREATE TABLE t(name TEXT, code);
INSERT INTO t VALUES (1, 1);
SELECT * FROM t LEFT JOIN t AS u
  ON u.name = (SELECT code FROM t UNION SELECT 1 ORDER BY 1 COLLATE NOCASE);
