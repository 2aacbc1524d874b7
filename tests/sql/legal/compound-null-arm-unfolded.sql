-- A compound's column may take the affinity of any arm (datatype3.html). SQLite passes over an
-- arm that is the literal NULL, but not one that only evaluates to NULL.
-- excused-as: mixed-affinity
CREATE TABLE t(a INT);
INSERT INTO t VALUES (0);
SELECT * FROM (SELECT a FROM t UNION ALL SELECT NULL) WHERE a = '0';
