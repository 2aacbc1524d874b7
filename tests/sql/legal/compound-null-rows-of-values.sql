-- A compound's column may take the affinity of any arm (datatype3.html). SQLite passes over an
-- arm that is the literal NULL, but not over VALUES with several rows of it.
-- excused-as: mixed-affinity
CREATE TABLE t(a TEXT);
INSERT INTO t VALUES (5);
SELECT * FROM (SELECT a FROM t UNION ALL VALUES (NULL), (NULL)) WHERE a = 5;
