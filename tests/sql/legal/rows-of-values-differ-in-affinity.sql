-- Several rows of VALUES are a compound, whose column may have the affinity of any of them
-- (datatype3.html). Which one SQLite takes depends on whether they are constant.
-- excused-as: mixed-affinity
CREATE TABLE t(a TEXT, c);
INSERT INTO t VALUES (0, 1);
SELECT * FROM t WHERE a IN (VALUES (0), ((SELECT c FROM t LIMIT 1 OFFSET 1)));
SELECT * FROM t WHERE a = (VALUES (0), ((SELECT c FROM t LIMIT 1 OFFSET 1)));
