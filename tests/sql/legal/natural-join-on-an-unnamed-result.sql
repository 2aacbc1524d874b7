-- The name of a result without an alias is unspecified (c3ref/column_name.html). Today both of
-- these are called a + 1, so NATURAL joins on them. The statements go unchecked.
-- excused-as: unchecked
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (2);
SELECT * FROM (SELECT a + 1 FROM t) NATURAL JOIN (SELECT a + 1 FROM t) WHERE 1;
SELECT * FROM (SELECT 2 AS "a + 1") NATURAL JOIN (SELECT a + 1 FROM t) WHERE 1;
